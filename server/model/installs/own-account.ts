import { join } from "node:path/posix";
import { templatesIn } from "../charts/render";
import type { Install } from "./install";

const ANNOTATIONS = /\.Values\.([\w.]+)\.annotations\b/g;
const OWN_ROLE = /^[^#\n]*eks\.amazonaws\.com\/role-arn["']?:/m;

/**
 * Where the values describe the service account. A chart among the files may be older than the tables, or changed, so
 * its templates decide. Nothing if they do not show it, or write the role themselves.
 */
export function accountPathOf({ chart, stack }: Install, usual: readonly string[]): readonly string[] | undefined {
  if (chart?.directory === undefined) return usual;
  const texts = templatesIn(stack.root.files, join(chart.directory, "templates")).items.map(({ text }) => text);
  const accounts = texts.filter((text) => /^kind: *["']?ServiceAccount\b/m.test(text));
  if (accounts.length === 0) return usual;
  if (accounts.some((text) => OWN_ROLE.test(text))) return undefined;
  if (accounts.some((text) => text.includes(`.Values.${usual.join(".")}`))) return usual;
  const read = accounts.flatMap((text) => Array.from(text.matchAll(ANNOTATIONS), ([, path = ""]) => path.split(".")));
  return read.find((path) => usual.every((key) => path.includes(key)));
}
