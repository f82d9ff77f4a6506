import { join } from "node:path/posix";
import { argumentOf, type Definition, type Definitions } from "./definitions";
import { parseTerraformFile } from "./directory";
import { type FileSource, isUnreadable } from "./files";

const SAMPLE_VAR_FILE = /\.tfvars[._-](example|sample|template|dist)$|(example|sample|template).*\.tfvars$/i;
const EMPTY = /^(\{\s*\}|\[\s*\]|""|null)$/;

/**
 * The variables that a root leaves for its user to fill in: their default is empty, and a sample such as
 * `terraform.tfvars.example` sets them. The real file is seldom committed.
 */
export function sampleVariablesIn(files: FileSource, directory: string, { blocks }: Definitions): Definition[] {
  const listing = files.list(directory);
  const samples = isUnreadable(listing) ? [] : listing.files.filter((name) => SAMPLE_VAR_FILE.test(name));
  const names = samples.flatMap((sample) => {
    const file = files.read(join(directory, sample));
    const attributes = isUnreadable(file) ? [] : parseTerraformFile(file).attributes;
    return attributes.map(({ name }) => name);
  });
  return blocks.filter((each) => each.kind === "variable" && names.includes(each.name) && hasEmptyDefault(each));
}

function hasEmptyDefault(variable: Definition): boolean {
  const written = argumentOf(variable, "default");
  return !!written && EMPTY.test(written.file.text.slice(written.node.value.start, written.node.value.end));
}
