import { evaluate } from "../../../server/evaluate/expression/evaluate";
import { sketch } from "../../../server/evaluate/text";
import { parseExpression } from "../../../server/syntax/hcl/parse";
import { rootOf, WORKSPACE } from "../../support/fixture";

export function evaluated(text, fixture = "") {
  const expression = parseExpression(text);
  if (!expression) throw new Error(`This does not parse: ${text}`);
  const root = rootOf(fixture);
  const value = evaluate(expression, { file: { path: `${WORKSPACE}/expression`, text }, module: root.module });
  return { value, root, notes: root.unresolved.map(({ message }) => message) };
}

export function valueOf(text, fixture) {
  return evaluated(text, fixture).value;
}

/** A value as plain data, with `?` for what is unknown and `…` for what a collection may hold besides. */
export function plain(value) {
  if (value.kind === "null") return null;
  if (value.kind === "unknown" || value.kind === "partial") return sketch(value, "?");
  if (value.kind === "list") return [...value.items.map(plain), ...(value.rest.length > 0 ? ["…"] : [])];
  if (value.kind !== "map") return value.value;
  const entries = [...value.entries.values(), ...value.loose].map((entry) => [plain(entry.key), plain(entry.value)]);
  return Object.fromEntries([...entries, ...(value.rest.length > 0 ? [["…", "…"]] : [])]);
}
