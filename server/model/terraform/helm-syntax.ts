import { isJsonFile } from "../../common/file-kinds";
import { parseTerraformFile } from "../../evaluate/directory";
import type { Module } from "../../evaluate/module";
import { HELM_SETTINGS, type HelmSetting, TERRAFORM_FOR_HELM_3 } from "../../facts/providers";
import type { Block } from "../../syntax/hcl/nodes";
import type { SourceFile } from "../../syntax/source";
import { cached, type Stack, type Subject } from "../stack";
import { getsAtLeast, holdsTerraformBelow, workingRange } from "./provider-versions";
import type { PublishedCall } from "./published";
import { configurationOf, writtenCallsOf } from "./written";

/** Helm provider 2 takes blocks, and provider 3 takes arguments. */
export type HelmForm = "blocks" | "arguments";

/** A `provider "helm"`, `helm_release` or `helm_template` as it is written, with instances or not. */
export interface HelmBlock extends Subject {
  readonly module: Module;
  readonly file: SourceFile;
  readonly block: Block;
  readonly settings: readonly HelmSetting[];
}

/** The form that the root's helm provider takes, unless something outside the files decides it. */
export const helmFormOf = cached((stack: Stack): HelmForm | undefined => {
  const isThree = getsAtLeast(stack.root, "helm", "3.0.0");
  if (isThree && holdsTerraformBelow(stack.root, TERRAFORM_FOR_HELM_3)) return undefined;
  return isThree === undefined ? undefined : isThree ? "arguments" : "blocks";
});

/** The calls of published modules that are written with blocks. A release newer than the tables may not be. */
export function callsWithBlocksOf(stack: Stack): PublishedCall[] {
  return writtenCallsOf(stack.root).filter(
    ({ release, resolution }) => release && !resolution.mayBeNewer && workingRange(release, "helm").highestMajor < 3,
  );
}

/** JSON files are left out: they write both forms alike. */
export const helmBlocksOf = cached((stack: Stack): HelmBlock[] =>
  configurationOf(stack.root).modules.flatMap((module) =>
    module.files
      .filter((file) => !isJson(file))
      .flatMap((file) => parseTerraformFile(file).blocks.flatMap((block) => helmBlock(module, file, block) ?? [])),
  ),
);

export function helmBlock(module: Module, file: SourceFile, block: Block): HelmBlock | undefined {
  const settings = HELM_SETTINGS.get(`${block.type} ${block.labels[0] ?? ""}`);
  if (!settings) return undefined;
  const name = [...(block.type === "data" ? ["data"] : []), ...block.labels].join(".");
  const label = block.type === "provider" ? 'provider "helm"' : name;
  const { call } = module;
  const place = { file, module, start: block.header.start, end: block.header.end };
  return { label, place, module, file, block, settings, ...(call?.isCertain && { declaration: call }) };
}

export function isJson({ path }: SourceFile): boolean {
  return isJsonFile(path);
}

export function hasInstance({ module, block }: HelmBlock): boolean {
  const [type, name] = block.labels;
  return module.declarations("resource").some((each) => each.isCertain && each.type === type && each.name === name);
}
