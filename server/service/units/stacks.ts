import { isUnreadable } from "../../evaluate/files";
import type { Root } from "../../evaluate/module";
import { emptyRoot } from "../../evaluate/root";
import type { Stack } from "../../model/stack";
import type { SourceFile } from "../../syntax/source";
import type { Project } from "../project";
import type { Variant } from "./evaluations";
import { directoryOf, isLooseYaml, type Unit } from "./unit";

export interface StackVariant {
  readonly stack: Stack;
  /** The named tfvars file that it was evaluated with. */
  readonly varFile?: string;
}

/** A unit's stacks: one with no named tfvars file, then one with each. */
export function stacksOf(project: Project, unit: Unit): StackVariant[] {
  return connected(project, unit, (rootDirectory) => project.evaluations.take(rootDirectory));
}

/** One for each named tfvars file that `stacksOf` leaves out, because the root's variable files were given. */
export function otherStacksOf(project: Project, unit: Unit): StackVariant[] {
  return isLooseYaml(unit)
    ? []
    : connected(project, unit, (rootDirectory) => project.evaluations.loadOthers(rootDirectory));
}

function connected(
  project: Project,
  unit: Unit,
  variantsOf: (rootDirectory: string) => readonly Variant[],
): StackVariant[] {
  return deploy(project, unit, variantsOf).map(({ stack, varFile }) => ({
    stack: { ...stack, elsewhere: (survey) => project.surveys.answersBeside(unit, survey) },
    varFile,
  }));
}

/** A unit's stacks, for answering another stack's survey. */
export function isolatedStacksOf(project: Project, unit: Unit): StackVariant[] {
  return deploy(project, unit, (rootDirectory) => project.evaluations.load(rootDirectory));
}

function deploy(
  project: Project,
  unit: Unit,
  variantsOf: (rootDirectory: string) => readonly Variant[],
): StackVariant[] {
  const { files } = project.repository;
  const yamlFiles = project.ownership
    .yamlOf(unit)
    .map((path) => files.read(path))
    .flatMap((file) => (isUnreadable(file) ? [] : [file]));
  const variants = isLooseYaml(unit)
    ? [{ root: emptyRoot(files, directoryOf(unit)), varFile: undefined }]
    : variantsOf(unit);
  return variants.map(({ root, varFile }) => ({
    stack: isolatedStack(root, yamlFiles, project.today()),
    varFile,
  }));
}

export function isolatedStack(root: Root, yamlFiles: readonly SourceFile[], today: string): Stack {
  return {
    root,
    yamlFiles,
    today,
    elsewhere() {
      throw new Error("A survey may not ask about other deployments.");
    },
  };
}
