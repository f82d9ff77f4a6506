import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { together } from "../../server/edit/change";
import { applyChanges, layOut } from "../../server/edit/layout";
import { runTerraform } from "../support/terraform";

/** Strips the indentation of a template literal, and its first line break. */
export function text(strings, ...values) {
  const body = String.raw(strings, ...values)
    .replaceAll("\\$", "$")
    .replace(/^\n/, "")
    .replace(/ *$/, "");
  const margin = Math.min(...body.match(/^ *(?=\S)/gm).map(({ length }) => length));
  return body.replace(new RegExp(`^ {0,${margin}}`, "gm"), "");
}

export function edited(file, ...patches) {
  const patch = together(...patches);
  return patch && applyChanges(file.text, layOut(patch));
}

/** What `terraform fmt` makes of each text, in one run. */
export function formatted(texts) {
  const cwd = mkdtempSync(join(tmpdir(), "eks-preflight-fmt-"));
  try {
    texts.forEach((each, index) => writeFileSync(join(cwd, `${index}.tf`), each));
    const { status, stderr } = runTerraform(["fmt", "-no-color", "-list=false"], { cwd });
    if (status !== 0) throw new Error(stderr);
    return texts.map((_, index) => readFileSync(join(cwd, `${index}.tf`), "utf8"));
  } finally {
    rmSync(cwd, { recursive: true });
  }
}
