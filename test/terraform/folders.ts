import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";

const NEVER_READ = /^(\.git|\.terraform|node_modules)$/;

let scratch;

/** A new folder that is a workspace of its own, and lasts until `removeFolders`. */
export function newFolder(texts = {}) {
  scratch ??= fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "eks-preflight-")));
  const folder = fs.mkdtempSync(join(scratch, "workspace-"));
  fs.mkdirSync(join(folder, ".git"));
  writeTexts(folder, texts);
  return folder;
}

export function removeFolders() {
  if (scratch) fs.rmSync(scratch, { recursive: true });
  scratch = undefined;
}

export function writeTexts(folder, texts) {
  for (const [path, text] of Object.entries(texts)) {
    fs.mkdirSync(dirname(join(folder, path)), { recursive: true });
    fs.writeFileSync(join(folder, path), text);
  }
}

/** Paths from the folder. A link to a file counts as the file. */
export function filesUnder(folder, directory = folder) {
  return fs.readdirSync(directory, { withFileTypes: true }).flatMap((entry) => {
    const path = join(directory, entry.name);
    if (NEVER_READ.test(entry.name)) return [];
    if (entry.isDirectory()) return filesUnder(folder, path);
    return fs.statSync(path, { throwIfNoEntry: false })?.isFile() ? [relative(folder, path)] : [];
  });
}

/** Calls `use` with a copy of these files of the folder. It holds no link, so nothing writes through to the original. */
export async function inCopy(folder, paths, use) {
  const copy = newFolder();
  try {
    for (const path of paths) writeTexts(copy, { [path]: fs.readFileSync(join(folder, path)) });
    return await use(copy);
  } finally {
    fs.rmSync(copy, { recursive: true });
  }
}

export const readText = (folder, path) =>
  fs.existsSync(join(folder, path)) ? fs.readFileSync(join(folder, path), "utf8") : "";
