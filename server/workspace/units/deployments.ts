import { isUnreadable } from "../../evaluate/files";
import type { Root } from "../../evaluate/module";
import { emptyRoot } from "../../evaluate/root";
import type { Deployment } from "../../model/deployment";
import type { SourceFile } from "../../syntax/source";
import type { Project } from "../project";
import type { Variant } from "./evaluations";
import { directoryOf, isLooseYaml, type Unit } from "./unit";

export interface Deployed {
  readonly deployment: Deployment;
  /** The named tfvars file that it was evaluated with. */
  readonly varFile?: string;
}

/** A unit's deployments: one with no named tfvars file, then one with each. */
export function deploymentsOf(project: Project, unit: Unit): Deployed[] {
  return connected(project, unit, (top) => project.evaluations.take(top));
}

/** One for each named tfvars file that `deploymentsOf` leaves out, because the root's variable files were given. */
export function otherDeploymentsOf(project: Project, unit: Unit): Deployed[] {
  return isLooseYaml(unit) ? [] : connected(project, unit, (top) => project.evaluations.loadOthers(top));
}

function connected(project: Project, unit: Unit, variantsOf: (top: string) => readonly Variant[]): Deployed[] {
  return deploy(project, unit, variantsOf).map(({ deployment, varFile }) => ({
    deployment: { ...deployment, elsewhere: (survey) => project.surveys.answersBeside(unit, survey) },
    varFile,
  }));
}

/** A unit's deployments, for answering another deployment's survey. */
export function isolatedDeploymentsOf(project: Project, unit: Unit): Deployed[] {
  return deploy(project, unit, (top) => project.evaluations.load(top));
}

function deploy(project: Project, unit: Unit, variantsOf: (top: string) => readonly Variant[]): Deployed[] {
  const { files } = project.repository;
  const yamlFiles = project.ownership
    .yamlOf(unit)
    .map((path) => files.read(path))
    .flatMap((file) => (isUnreadable(file) ? [] : [file]));
  const variants = isLooseYaml(unit)
    ? [{ root: emptyRoot(files, directoryOf(unit)), varFile: undefined }]
    : variantsOf(unit);
  return variants.map(({ root, varFile }) => ({
    deployment: isolatedDeployment(root, yamlFiles, project.today()),
    varFile,
  }));
}

export function isolatedDeployment(root: Root, yamlFiles: readonly SourceFile[], today: string): Deployment {
  return {
    root,
    yamlFiles,
    today,
    elsewhere() {
      throw new Error("A survey may not ask about other deployments.");
    },
  };
}
