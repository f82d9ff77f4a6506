import { applyChanges, layOut } from "../../../server/edit/layout";
import { declarationOf, rootOf, WORKSPACE } from "../../support/fixture";

/** The texts, by path, of the files that a patch changes. `write` gets a way to find declarations by address. */
export function fixed(files, write) {
  const root = rootOf(typeof files === "string" ? { "main.tf": files } : files);
  const patch = write((address) => declarationOf(root, address), root);
  if (!patch) return undefined;
  const edits = layOut(patch);
  const changed = edits.map(({ file }) => {
    const own = edits.filter((edit) => edit.file.path === file.path);
    return [file.path.slice(WORKSPACE.length + 1), applyChanges(file.text, own)];
  });
  const texts = Object.fromEntries(changed);
  return typeof files === "string" ? (texts["main.tf"] ?? files) : texts;
}

/** The same for a patch to the body of `thing.a`. */
export function fixedThing(files, write) {
  return fixed(files, (find) => write(find("thing.a").body));
}

/** `thing.a` with these lines. */
export function thing(...lines) {
  return `resource "thing" "a" {\n${lines.map((line) => (line ? `  ${line}\n` : "\n")).join("")}}\n`;
}
