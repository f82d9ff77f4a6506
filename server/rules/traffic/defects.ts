import { escapeRegExp } from "../../common/regexp";
import { applySetting } from "../../fixes/traffic/settings";
import { renameKey } from "../../fixes/write";
import type { Subject } from "../../model/stack";
import type { Defect } from "../../model/traffic/defects";
import type { Fault, Symptom } from "../rule";

export function faultOfDefect<FixId extends string>(subject: Subject, defect: Defect, id: FixId): Fault<FixId> {
  const { field, problem, isRefused, isDoubtful, sign, cure, meantKey, cause } = defect;
  return {
    subject,
    at: field.entry?.written ?? subject.place,
    severity: isDoubtful ? "info" : isRefused ? "error" : "warning",
    message: `${subject.label} ${problem}.`,
    causes: cause === undefined ? [] : [cause],
    about: { sign: sign === undefined ? [] : [sign] },
    fixes: () =>
      meantKey === undefined
        ? cure && [{ id, ...applySetting(cure) }]
        : [{ id, title: `Rename to ${meantKey}`, patch: renameKey(field, meantKey) }],
  };
}

/** An error text, which only the defects with this `sign` explain. */
export function signOf(sign: string, example = sign, cause: Symptom["cause"] = "usual"): Symptom {
  return { example, pattern: new RegExp(`(?<sign>${escapeRegExp(sign)})`, "i"), cause };
}
