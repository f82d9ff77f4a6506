import { basename } from "node:path/posix";
import { isConfigurationFile } from "../../evaluate/directory";

/** Configuration or variables, in either syntax. */
export function isTerraformFile(path: string): boolean {
  return isConfigurationFile(basename(path)) || isVarFile(path);
}

export function isYamlFile(path: string): boolean {
  return /\.ya?ml$/i.test(path);
}

export function isVarFile(path: string): boolean {
  return /\.tfvars(\.json)?$/.test(path);
}

/** Policies and templates, which count only where Terraform reads them. */
export function isDataFile(path: string): boolean {
  return /\.(json|tpl|tftpl|tmpl)$/.test(path) && !isTerraformFile(path);
}
