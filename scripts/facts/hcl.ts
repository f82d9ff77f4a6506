import { parse } from "@cdktf/hcl2json";
import type { Json } from "../../server/common/json";

const parsed = new Map<string, Json>();

/** HCL as JSON. Blocks become lists, and an expression that is no literal becomes the string "${its source}". */
export async function parseHcl(name: string, text: string): Promise<Json> {
  const document = parsed.get(text) ?? ((await parse(name, text)) as Json);
  parsed.set(text, document);
  return document;
}

/** The source of an expression that `parseHcl` left as a string. */
export function sourceOf(expression: string): string {
  return expression.replace(/^\$\{(.*)\}$/s, "$1");
}
