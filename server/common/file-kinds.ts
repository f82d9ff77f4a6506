/** What a file is, by its name alone. A tool that has its own rule for which files it reads keeps that rule beside its reader. */
import { basename } from "node:path/posix";

/** Every suffix that the product may read. Terraform reads JSON and templates too. */
export const SUFFIXES = ["tf", "tofu", "tfvars", "hcl", "yaml", "yml", "json", "tftpl", "tpl", "tmpl", "gotmpl"];

/** A file that Terraform or OpenTofu loads as part of a module. */
export function isConfigurationFile(name: string): boolean {
  return /^[^.#].*\.(tf|tofu)(\.json)?$/s.test(name);
}

export function isOverrideFile(path: string): boolean {
  return /(^|[/_])override\.(tf|tofu)(\.json)?$/.test(path);
}

export function isVarFile(path: string): boolean {
  return /\.tfvars(\.json)?$/.test(path);
}

/** Configuration or variables, in either syntax. */
export function isTerraformFile(path: string): boolean {
  return isConfigurationFile(basename(path)) || isVarFile(path);
}

/** Terragrunt's files have any name, so this leaves out only what is known to be another tool's. */
export function mayBeTerragruntFile(path: string): boolean {
  return /(^|\/)[^./][^/]*(?<!\.(pkr|pkrvars|nomad|tftest|tofutest|tfmock|tfquery|tm))\.hcl$/.test(path);
}

/** Whether its values are written in HCL, in either syntax. */
export function isHclFile(path: string): boolean {
  return isTerraformFile(path) || mayBeTerragruntFile(path);
}

/** Whether it is in HCL's own syntax, and not in JSON. */
export function hasNativeSyntax(path: string): boolean {
  return /\.(tf|tofu|tfvars|hcl)$/.test(path);
}

export function isJsonFile(path: string): boolean {
  return /\.json$/i.test(path);
}

export function isYamlFile(path: string): boolean {
  return /\.ya?ml$/i.test(path);
}

/** JSON is a form of YAML, and may hold a manifest too. */
export function isYamlOrJsonFile(path: string): boolean {
  return isYamlFile(path) || (isJsonFile(path) && !isTerraformFile(path));
}

/** A helmfile, or values that count only where one reads them. */
export function isGoTemplate(path: string): boolean {
  return path.endsWith(".gotmpl");
}

export function isTemplateFile(path: string): boolean {
  return /\.(tpl|tftpl|tmpl)$/i.test(path);
}

/** Policies and templates, which count only where Terraform reads them or they are manifests. */
export function isDataFile(path: string): boolean {
  return isTemplateFile(path) || (isJsonFile(path) && !isTerraformFile(path));
}

/** The words that mark a file as one to copy. A "template" of anything but variables is rendered, and so is in use. */
const SAMPLE_MARK =
  /(?<![a-z])(example|sample)(?![a-z])|(?<=[._-])dist$|(?<=\.)dist(?=\.)|(example|sample|template)(?=.*\.tfvars)|(?<=\.tfvars[._-])template$/i;

/** For a file that is there to be copied, the name of the copy: `values.yaml` for `values.example.yaml`. */
export function copyNameOf(name: string): string | undefined {
  const mark = SAMPLE_MARK.exec(name);
  if (!mark) return undefined;
  const [before, after] = [name.slice(0, mark.index), name.slice(mark.index + mark[0].length)];
  return before === "" ? after.slice(1) : before.slice(0, -1) + after;
}

export function isSampleName(name: string): boolean {
  return SAMPLE_MARK.test(name);
}
