import { basename } from "node:path/posix";
import { subjectOf } from "../../server/model/stack";

// Small rules that show what the service hands them, so that these tests do not change with the real ones.
const description = { severity: "error", fixes: { mend: { safety: "safe" } } };

const probesOf = ({ root }) =>
  root.modules.flatMap((module) => module.declarations("resource")).filter(({ type }) => type === "probe");

/** Reports a `probe` resource whose `value` is "bad" where that is written, and likewise `here` at its own key. */
const badValue = {
  ...description,
  id: "bad-value",
  *check(stack) {
    for (const probe of probesOf(stack)) {
      const [value, here] = [probe.body.get("value"), probe.body.get("here")];
      const subject = subjectOf(probe);
      if (value.string() === "bad") yield { subject, at: value.place, message: "It is bad." };
      if (here.string() !== "bad") continue;
      const { file, start, end } = here.keyPlace;
      const fixes = () => [{ id: "mend", title: "Mend it", patch: [{ file, start, end, text: "gone" }] }];
      yield { subject, at: here.keyPlace, message: "It is bad.", fixes };
    }
  },
};

/** Reports each `bad!` in YAML, and says how the file came to the stack. */
const badYaml = {
  ...description,
  id: "bad-yaml",
  *check({ root, yamlFiles }) {
    const owner = root.module.files.length > 0 ? basename(root.module.directory) : "nothing";
    const heredocs = root.module.files.map((file) => [file, `In ${owner}.`]);
    const read = root.fileReads.map(({ file }) => [file, `Read by ${owner}.`]);
    for (const [file, message] of [...yamlFiles.map((file) => [file, `Belongs to ${owner}.`]), ...read, ...heredocs]) {
      for (const { index } of file.text.matchAll(/bad!/g)) {
        const at = { file, start: index, end: index + 4 };
        yield { subject: { label: basename(file.path), place: at }, at, message };
      }
    }
  },
};

export const PROBES = [badValue, badYaml];

export const ROOT = 'provider "aws" {}\n';
export const CLUSTER = `${ROOT}resource "aws_eks_cluster" "main" {}\n`;
export const BAD = 'resource "probe" "a" {\n  value = "bad"\n}\n';
export const MANIFEST = "apiVersion: v1\nkind: Service\nmetadata:\n  name: bad!\n";
/** A module that is at fault, on line 5, when its variable is "bad". */
export const MODULE = 'variable "input" {\n  default = "bad"\n}\nresource "probe" "a" {\n  here = var.input\n}\n';

export const call = (name, source, input = "bad") =>
  `module "${name}" {\n  source = "${source}"\n  input  = "${input}"\n}\n`;
