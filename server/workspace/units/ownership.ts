import { basename, dirname, join } from "node:path/posix";
import { isDeepStrictEqual } from "node:util";
import { isConfigurationFile } from "../../evaluate/directory";
import { isUnreadable } from "../../evaluate/files";
import { mayMatter } from "../../model/yaml-files";
import type { Query } from "../cache";
import { sortedSet } from "../collections";
import { isVarFile, isYamlFile } from "../discovery/kinds";
import { childOf, isWithin, upwardsFrom } from "../paths";
import type { Project } from "../project";
import { directoryOf, isLooseYaml, looseYamlUnit, type Unit } from "./unit";

/** The top that holds the only cluster, or why there is none. */
type ClusterCount = { readonly top: string } | "none" | "several";

interface Reader {
  readonly directory: string;
  /** Whatever it reads has a path that starts with one of these. */
  readonly prefixes: readonly string[];
}

/**
 * Which units a file belongs to. YAML belongs to the roots that read it, else to the only cluster under the nearest
 * ancestor directory that has any, else to the loose YAML of its directory.
 */
export class Ownership {
  /** The YAML files of a unit that no Terraform reads. */
  readonly yamlOf: Query<readonly string[]>;
  private readonly readersOf: Query<readonly Unit[]>;
  private readonly isLoose: Query<boolean>;
  private readonly clustersUnder: Query<ClusterCount>;
  private readonly possibleReaders: () => readonly Reader[];
  private readonly possibleClusters: () => readonly string[];

  constructor(private readonly project: Project) {
    const { cache, index } = project.repository;
    const whoseReach = (test: (directory: string) => boolean): string[] =>
      [...project.inventory().terraformDirectories].filter((directory) => [...index.reach([directory])].some(test));
    this.possibleClusters = cache.value(() => whoseReach((each) => index.hints(each).mayHoldCluster));
    this.possibleReaders = cache.value(() =>
      whoseReach((each) => index.hints(each).readsFiles).map((each) => this.readerAt(each)),
    );
    this.clustersUnder = cache.query((directory) => this.countClusters(directory), isDeepStrictEqual);
    this.readersOf = cache.query((path) => this.findReaders(path), isDeepStrictEqual);
    this.isLoose = cache.query((path) => this.matters(path) && this.readersOf(path).length === 0);
    this.yamlOf = cache.query((unit) => this.findYaml(unit), isDeepStrictEqual);
  }

  unitsOf(path: string): readonly Unit[] {
    if (isConfigurationFile(basename(path))) return this.project.calls.topsOf(dirname(path));
    const real = this.project.repository.files.locate(path) ?? path;
    if (isYamlFile(real) && this.isLoose(real))
      return [this.clusterAbove(dirname(real)) ?? looseYamlUnit(dirname(real))];
    return sortedSet([...this.readersOf(path), ...this.readersOf(real)]);
  }

  /** Whether the text of some directory allows that it reads the file. */
  mayBeRead(path: string): boolean {
    return this.possibleReadersOf(path).length > 0;
  }

  private matters(path: string): boolean {
    const { files } = this.project.repository;
    const file = files.read(path);
    return !isUnreadable(file) && file.path === path && mayMatter(file, files);
  }

  private findYaml(unit: Unit): string[] {
    const { yamlFiles } = this.project.inventory();
    if (isLooseYaml(unit)) return yamlFiles.filter((path) => dirname(path) === directoryOf(unit) && this.isLoose(path));
    const territory = yamlFiles.length > 0 ? this.territoryOf(unit) : undefined;
    return territory === undefined ? [] : yamlFiles.filter((path) => isWithin(territory, path) && this.isLoose(path));
  }

  /** The highest directory under which the top's cluster is the only one. */
  private territoryOf(top: string): string | undefined {
    let territory: string | undefined;
    for (const directory of this.ancestorsOf(top)) {
      const clusters = this.clustersUnder(directory);
      if (typeof clusters === "string" || clusters.top !== top) break;
      territory = directory;
    }
    return territory;
  }

  private clusterAbove(directory: string): Unit | undefined {
    for (const ancestor of this.ancestorsOf(directory)) {
      const clusters = this.clustersUnder(ancestor);
      if (clusters !== "none") return clusters === "several" ? undefined : clusters.top;
    }
    return undefined;
  }

  private ancestorsOf(directory: string): string[] {
    return [...upwardsFrom(directory)].filter((each) => isWithin(this.project.repository.directory, each));
  }

  private countClusters(directory: string): ClusterCount {
    const { calls, evaluations } = this.project;
    let found: ClusterCount = "none";
    for (const top of this.possibleClusters()) {
      const count = isWithin(directory, top) && calls.isTop(top) ? evaluations.summary(top).clusters : 0;
      if (count === 0) continue;
      if (count > 1 || found !== "none") return "several";
      found = { top };
    }
    return found;
  }

  private findReaders(path: string): Unit[] {
    const { calls, evaluations, repository } = this.project;
    const candidates = isVarFile(path) ? this.possibleUsersOf(path) : this.possibleReadersOf(path);
    const real = repository.files.locate(path) ?? path;
    return candidates.filter((top) => calls.isTop(top) && evaluations.summary(top).reads.includes(real));
  }

  private possibleUsersOf(varFile: string): string[] {
    const { evaluations, inventory } = this.project;
    return [...inventory().terraformDirectories].filter(
      (directory) => isWithin(directory, varFile) || evaluations.givenVarFiles(directory).includes(varFile),
    );
  }

  private possibleReadersOf(path: string): string[] {
    return this.possibleReaders()
      .filter(({ prefixes }) => prefixes.some((prefix) => path.startsWith(prefix)))
      .map(({ directory }) => directory);
  }

  private readerAt(directory: string): Reader {
    const { index } = this.project.repository;
    const prefixes = [...index.reach([directory])].flatMap((module) => [
      childOf(module, ""),
      // A path starts from the module with `path.module`, and otherwise from the root.
      ...index.hints(module).outwardPaths.flatMap((path) => [join(module, path), join(directory, path)]),
    ]);
    return { directory, prefixes: sortedSet(prefixes) };
  }
}
