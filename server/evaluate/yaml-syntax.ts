import { memoisedWeakly } from "../common/memo";
import type { Range, SourceFile, SyntaxProblem } from "../syntax/source";
import { parseYaml } from "../syntax/yaml/parse";
import { parseWithHoles } from "../syntax/yaml/template";
import { looseFileValue } from "./decode";
import { RenderedText } from "./rendered-text";

/** What keeps a file from being read, whatever some tool puts in for its placeholders. */
export interface YamlSyntax {
  /** No substitution could explain these. */
  readonly problems: readonly SyntaxProblem[];
  readonly doubts: readonly SyntaxProblem[];
  /** The first placeholder that stands for whole lines. */
  readonly opening?: Range;
}

/** Kept with the file, which outlives its tree in the parser's cache. */
export const yamlSyntaxOf = memoisedWeakly((file: SourceFile): YamlSyntax => {
  const text = looseFileValue(file);
  if (text.kind !== "partial") return { problems: parseYaml(file.text).problems, doubts: [] };
  const rendered = new RenderedText(text);
  const { problems, doubts, openings } = parseWithHoles(rendered.text, rendered.holes);
  const inFile = (problem: SyntaxProblem): SyntaxProblem => {
    const { start, end } = rendered.locate(problem) ?? { start: 0, end: 0 };
    return { ...problem, start, end };
  };
  // What looks like a placeholder may be plain YAML, which then parses as it stands.
  const isSound = problems.length > 0 && parseYaml(file.text).problems.length === 0;
  return {
    problems: isSound ? [] : problems.map(inFile),
    doubts: (isSound ? [...problems, ...doubts] : doubts).map(inFile),
    opening: openings[0] && rendered.locateHole(openings[0].start),
  };
});
