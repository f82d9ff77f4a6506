import { didYouMean } from "../common/wording";
import { applyRemedy } from "../fixes/kubernetes/shapes";
import type { Subject } from "../model/stack";
import { type Mismatch, pathText, type Remedy } from "../schema/mismatch";
import { spanKey } from "../syntax/source";
import type { Fault, FixDescription } from "./rule";

export const CORRECT_FIELD = {
  "correct-field": {
    safety: "unsafe",
    description: `Renames or moves the key, or writes the value that was evidently meant. The setting then starts to
      count.`,
  },
} as const satisfies Record<string, FixDescription>;

/** The finding for a value that does not fit its schema. `outcome` is what becomes of the subject, as a clause. */
export function faultOfMismatch(subject: Subject, mismatch: Mismatch, outcome: string): Fault<"correct-field"> {
  const { kind, field, path, problem, effect, mayBeNew, remedy } = mismatch;
  const sentence = effect ? `In ${subject.label}, ${problem}, so ${effect}` : `${outcome}, because ${problem}`;
  const doubt = mayBeNew ? " A release newer than the tables may take it." : "";
  return {
    subject,
    at: kind === "type" || kind === "value" ? field.place : field.keyPlace,
    severity: mayBeNew ? "info" : undefined,
    message: `${sentence}.${hintFor(remedy)}${doubt}`,
    causes: kind === "value" && !remedy ? [causeInList(subject, mismatch)] : [],
    about: { field: path.map(String) },
    fixes: () => remedy && [{ id: "correct-field", title: titleOf(remedy, field.name), patch: applyRemedy(mismatch) }],
  };
}

/** The items of one list that are wrong in one way. */
function causeInList({ place }: Subject, { problem }: Mismatch): string {
  return `${spanKey(place)} ${problem.replace(/\[\d+\]/g, "[]")}`;
}

function hintFor(remedy: Remedy | undefined): string {
  if (remedy?.do === "move") return ` Did you mean ${pathText(remedy.path)}?`;
  return didYouMean(remedy?.do === "rename" ? remedy.key : undefined);
}

function titleOf(remedy: Remedy, name = ""): string {
  switch (remedy.do) {
    case "rename":
      return `Rename to ${remedy.key}`;
    case "move":
      return `Move to ${pathText(remedy.path)}`;
    case "set":
      return `Write ${JSON.stringify(remedy.value)}`;
    case "convert":
      return `Make ${name} a ${typeof remedy.value}`;
    case "make a list":
      return `Make ${name} a list`;
  }
}
