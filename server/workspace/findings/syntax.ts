import { basename } from "node:path/posix";
import { parseTerraformFile } from "../../evaluate/directory";
import type { FileSource } from "../../evaluate/files";
import type { Unresolved } from "../../evaluate/module";
import { concept } from "../../model/deployment";
import { isManifestOrValues } from "../../model/yaml-files";
import { syntaxError } from "../../rules/engine/syntax-error";
import type { Finding } from "../../rules/finding";
import { validateHcl } from "../../syntax/hcl/validator";
import type { SourceFile, SyntaxProblem } from "../../syntax/source";
import { isTemplated, parseYaml } from "../../syntax/yaml/parse";
import { isTerraformFile, isYamlFile } from "../discovery/kinds";
import { engineFinding } from "./engine-finding";

export interface SyntaxReport {
  readonly findings: readonly Finding[];
  readonly unresolved: readonly Unresolved[];
}

/** Kept with the file, which outlives its tree in the parser's cache. */
export const syntaxProblemsIn = concept((file: SourceFile): readonly SyntaxProblem[] => {
  if (isTerraformFile(file.path)) return parseTerraformFile(file).broken.map(({ problem }) => problem);
  return isYamlFile(file.path) && !isTemplated(file.text) ? parseYaml(file.text).problems : [];
});

export async function checkSyntax(file: SourceFile, files: FileSource, confirm: boolean): Promise<SyntaxReport> {
  const problems = syntaxProblemsIn(file);
  const limits = problems.filter(({ isLimit }) => isLimit);
  const errors = problems.filter(({ isLimit }) => !isLimit);
  const unresolved = limits.map(({ start, end, message }) => ({ at: { file, start, end }, message }));
  const [first] = errors;
  if (!first || (isYamlFile(file.path) && !isManifestOrValues(file, files))) return { findings: [], unresolved };

  // HashiCorp's parser recurses without a limit of its own.
  const canConfirm = confirm && limits.length === 0 && !isYamlFile(file.path) && !file.path.endsWith(".json");
  const confirmed = canConfirm ? await confirmedErrors(file, errors) : errors;
  if (confirmed.length === 0) {
    const message = `This part of ${basename(file.path)} is valid, but EKS Preflight cannot read it, so it is not checked.`;
    unresolved.push({ at: { file, start: first.start, end: first.end }, message });
  }
  const findings = confirmed.map(({ start, end, message }) =>
    engineFinding(syntaxError, { file, start, end }, message),
  );
  return { findings, unresolved };
}

/** HashiCorp's parser stops at its first error, so those in later blocks keep our words. */
async function confirmedErrors(file: SourceFile, errors: readonly SyntaxProblem[]): Promise<SyntaxProblem[]> {
  const first = await validateHcl(file.text);
  return first ? [first, ...errors.slice(1).filter(({ start }) => start > first.end)] : [];
}
