import { decode, fileValue } from "../../server/evaluate/decode";
import { sketch } from "../../server/evaluate/text";
import { privateCopy } from "../../server/templates/data";
import { Renderer } from "../../server/templates/renderer";

export const textIn = (path, text) => fileValue({ path: `/workspace/${path}`, text });

export const dataOf = (yaml) => decode(textIn("values.yaml", yaml));

/** With `?` for what is unknown, and a last item or a key `…` where there may be more. */
export function plain(value) {
  if (value.kind === "null") return null;
  if (value.kind === "unknown" || value.kind === "partial") return sketch(value, "?");
  if (value.kind === "list") return [...value.items.map(plain), ...(value.rest.length > 0 ? ["…"] : [])];
  if (value.kind !== "map") return value.value;
  const entries = [...value.entries].map(([name, entry]) => [name, plain(entry.value)]);
  return Object.fromEntries(value.rest.length + value.loose.length > 0 ? [...entries, ["…", "?"]] : entries);
}

export const renderTemplate = (text, data, options = {}) => new Renderer(options).render(text, privateCopy(data));
