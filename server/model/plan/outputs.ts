import { entry, listValue, mapValue, unknown } from "../../evaluate/build";
import type { Reference, Unknown, Value } from "../../evaluate/value";
import { type ComputedOutput, computedOutputsOf } from "../../facts/plan/modules";
import type { PublishedCall } from "../terraform/published";
import { keysFor, meets } from "./settings";

/** An output of a published module in the first plan, if it is unknown until apply in whole or in part. */
export function plannedOutput(call: PublishedCall, path: Reference["path"]): Value | undefined {
  const [output = "", key, part] = path;
  const rows = (call.release && computedOutputsOf(call.release).get(String(output))) ?? [];
  const [row] = rows;
  const at = (...steps: Reference["path"]): Unknown => ({
    kind: "unknown",
    reference: { target: call.declaration, path: [...path, ...steps] },
  });
  const computed = ({ knows, type }: ComputedOutput, ...steps: Reference["path"]): Unknown => ({
    ...at(...steps),
    planKnows: { knows, type },
  });

  if (row?.keysFrom !== undefined) {
    const keys = keysFor(call, [`${row.keysFrom}.*`]);
    if (key === undefined) {
      const made = keys.filter((each) => rows.some(({ when }) => meets(call, when, each)));
      return made.length === 0
        ? undefined
        : mapValue(
            made.map((each) => entry(each, at(each))),
            "object",
            [unknown()],
          );
    }
    const own = path.length === 3 ? rows.find((each) => each.path[2] === part) : undefined;
    return own && keys.includes(String(key)) && meets(call, own.when, String(key)) ? computed(own) : undefined;
  }

  if (!row || path.length > 1 || !meets(call, row.when)) return undefined;
  if (row.path.length === 1) return computed(row);
  const echoed = call.declaration.read(path);
  return echoed?.kind === "list"
    ? listValue(echoed.items.map((_, index) => computed(row, index)))
    : listValue([computed(row, 0)], "tuple", [unknown()]);
}
