import { didYouMean } from "../../common/wording";
import type { Change } from "../../edit/change";
import { nearestName } from "../../facts/nearest";
import { unusedSuppression } from "../../rules/engine/unused-suppression";
import type { Finding, Fix } from "../../rules/finding";
import { lineEndAt, lineStartAt, nextLineStartAt } from "../../syntax/lines";
import type { Range, SourceFile } from "../../syntax/source";
import { engineFinding } from "../findings/engine-finding";
import { MARKER, type NamedRule, type Suppression, suppressionKey, suppressionsIn, VERBS } from "./comments";

export function suppressionHints(
  file: SourceFile,
  known: readonly string[],
  mayBeNeeded: (key: string, rule: string) => boolean,
): Finding[] {
  const hint = ({ start, end }: Range, message: string, fixes?: Fix[]): Finding =>
    engineFinding(unusedSuppression, { file, start, end }, message, fixes);
  return suppressionsIn(file).flatMap((comment) => {
    const { verb, rules } = comment;
    if (!VERBS.some((each) => each === verb)) {
      return hint(
        comment,
        `This comment suppresses nothing: "${MARKER}" must be followed by "ignore" or "ignore-file".`,
      );
    }
    if (rules.length === 0) return hint(comment, `This comment names no rule, so it suppresses nothing.`);
    return rules.flatMap((rule) => {
      const { id } = rule;
      if (!known.includes(id)) return hint(rule, `There is no rule "${id}".${didYouMean(nearestName(id, known))}`);
      if (id === unusedSuppression.id || mayBeNeeded(suppressionKey(comment, rule), id)) return [];
      const fix = { id: "remove-suppression", title: `Remove the suppression of ${id}`, safe: false };
      return hint(rule, `This comment suppresses no finding of ${id}.`, [
        { ...fix, changes: [removal(comment, rule)] },
      ]);
    });
  });
}

function removal({ file, rules, start, end }: Suppression, rule: NamedRule): Change {
  const index = rules.indexOf(rule);
  const [before, after] = [rules[index - 1], rules[index + 1]];
  if (after) return { file, start: rule.start, end: after.start, text: "" };
  if (before) return { file, start: before.end, end: rule.end, text: "" };
  const lineStart = lineStartAt(file, start);
  const code = file.text.slice(lineStart, start).trimEnd();
  const isAlone = code === "" && file.text.slice(end, lineEndAt(file, end)).trim() === "";
  return { file, start: lineStart + code.length, end: isAlone ? nextLineStartAt(file, end) : end, text: "" };
}
