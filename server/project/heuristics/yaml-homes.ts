import { basename, dirname, relative } from "node:path/posix";
import type { RootSpec } from "../spec";
import { isSameEnvironment, stagesIn } from "./environment-names";

/** A cluster that YAML may be meant for. */
export interface Candidate {
  readonly name?: string;
  readonly label: string;
  readonly spec: RootSpec;
}

export interface NearbyClusters<T extends Candidate> {
  /** The nearest directory above the YAML under which any cluster is made. */
  readonly directory: string;
  readonly clusters: readonly T[];
  /** The names of the folders within one. */
  foldersIn(directory: string): readonly string[];
}

/** A folder with one folder for each cluster or environment. */
const INDEX = /^(clusters?|overlays?|envs?|environments?|stages)$/;
const OTHER_PLATFORM = /^(aks|azure|gcp|gke|k3d|k3s|kind|kops|local|minikube|openshift|talos)$/;

/** The `clusters/NAME` that holds the directory. */
export function clusterFolderOf(repositoryDirectory: string, directory: string): string | undefined {
  return foldersBelow(repositoryDirectory, directory).findLast((folder) => basename(dirname(folder)) === "clusters");
}

/** The stages of the folders such as `overlays/prod` that hold the files. */
export function overlayStagesOf(repositoryDirectory: string, paths: readonly string[]): string[] {
  const folders = [...new Set(paths.map((path) => dirname(path)))].flatMap((each) =>
    foldersBelow(repositoryDirectory, each),
  );
  const indexed = folders.filter((folder) => INDEX.test(basename(dirname(folder))));
  return [...new Set(indexed.flatMap((folder) => stagesIn(basename(folder))))];
}

/** The clusters of this name, else those whose environment or folder is so called. */
export function clustersCalled<T extends Candidate>(name: string, { directory, clusters }: NearbyClusters<T>): T[] {
  const named = clusters.filter((cluster) => cluster.name === name);
  if (named.length > 0) return named;
  return clusters.filter(({ spec }) =>
    [spec.environment?.name ?? "", ...relative(directory, spec.directory).split("/")].some((each) =>
      isSameEnvironment(each, name),
    ),
  );
}

/**
 * The clusters that the names of a folder and of an environment point to, else the only one nearby. There are
 * several only where one root makes that cluster in each of its environments.
 */
export function guessClusters<T extends Candidate>(
  folder: string,
  near: NearbyClusters<T>,
  environment?: string,
): readonly T[] {
  let left = near.clusters;
  const folders = foldersBelow(near.directory, folder);
  const words = [...folders.map((each) => basename(each)), environment ?? ""];
  if (words.some((word) => OTHER_PLATFORM.test(word) && clustersCalled(word, near).length === 0)) return [];
  for (const each of folders) {
    const here = { ...near, clusters: left };
    const isIndexed = INDEX.test(basename(dirname(each)));
    const called = isIndexed
      ? clustersCalled(basename(each), here)
      : left.filter(({ name }) => name === basename(each));
    if (called.length > 0) left = called;
    else if (isIndexed && isForAnother(each, here)) return [];
  }
  const called = environment === undefined ? [] : clustersCalled(environment, { ...near, clusters: left });
  left = inStages(stagesIn(words.join(" ")), called.length > 0 ? called : left, near.directory);
  const makers = new Set(left.map(({ spec, label }) => `${spec.directory} ${label}`));
  return makers.size === 1 ? left : [];
}

/** A folder that names no cluster, beside one that does or among the folders of several clusters. */
function isForAnother<T extends Candidate>(folder: string, near: NearbyClusters<T>): boolean {
  if (/^(base|common|shared|all)$/.test(basename(folder))) return false;
  const siblings = near.foldersIn(dirname(folder));
  const isStaged = stagesIn(basename(folder)).some((stage) =>
    near.clusters.some((each) => stagesOf(each, near.directory).includes(stage)),
  );
  const isAmongClusters = basename(dirname(folder)) === "clusters" && siblings.length > 1;
  return !isStaged && (isAmongClusters || siblings.some((name) => clustersCalled(name, near).length > 0));
}

/** Those of these stages, else those that are of none. */
function inStages<T extends Candidate>(
  stages: readonly string[],
  clusters: readonly T[],
  repositoryDirectory: string,
): readonly T[] {
  if (stages.length === 0) return clusters;
  const agreeing = clusters.filter((cluster) =>
    stagesOf(cluster, repositoryDirectory).some((stage) => stages.includes(stage)),
  );
  if (agreeing.length > 0) return agreeing;
  return clusters.every((cluster) => stagesOf(cluster, repositoryDirectory).length === 0) ? clusters : [];
}

function stagesOf({ name, spec }: Candidate, repositoryDirectory: string): string[] {
  return stagesIn([name, spec.environment?.name, relative(repositoryDirectory, spec.directory)].join(" "));
}

/** Each folder on the way down from the top, the directory last. */
function foldersBelow(repositoryDirectory: string, directory: string): string[] {
  return directory.length > repositoryDirectory.length
    ? [...foldersBelow(repositoryDirectory, dirname(directory)), directory]
    : [];
}
