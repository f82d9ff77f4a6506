import { basename, dirname } from "node:path/posix";
import { isDeepStrictEqual } from "node:util";
import { groupBy, sortedSet } from "../../common/collections";
import { isConfigurationFile, isVarFile } from "../../common/file-kinds";
import { isMadeFor } from "../../evaluate/directory";
import { isUnreadable } from "../../evaluate/files";
import { isWithin, upwardsFrom } from "../../host/paths";
import type { Query } from "../../query/cache";
import { outlinesOf, type UnitOutline } from "../../terragrunt/outline";
import { isEntryFile } from "../../terragrunt/paths";
import type { Project } from "../project";
import type { Step } from "../steps";
import { type Hints, subjectsIn } from "./text-index";

const GENERATES_BLOCKS = /\b(resource|module|data)\s+\\?"/;

/** The repository's Terragrunt units, each named by its directory, and what they are made of. */
export class TerragruntUnits {
  /** Sorted. */
  readonly directories: () => readonly string[];
  readonly at: Query<UnitOutline | undefined>;
  /** The units that run the Terraform of a directory. */
  readonly running: Query<readonly string[]>;
  /** The units for which Terragrunt reads a file. */
  readonly reading: Query<readonly string[]>;
  /** The units that get a module of this name from outside the files. */
  readonly fetching: Query<readonly string[]>;
  /** The units outside a folder that include a unit's kind of file from within it. */
  readonly includingFrom: Query<readonly string[]>;
  /** The units that hand a file to their module: by its path in an input, or by its lying beside them. */
  readonly handing: (path: string) => readonly string[];
  /** The hints from a unit's own files and from its source's address. */
  readonly hints: Query<Hints>;
  private readonly entryFiles: () => readonly string[];
  private readonly outlines: Query<readonly UnitOutline[]>;

  constructor(private readonly project: Project) {
    const { cache } = project.repository;
    this.entryFiles = cache.value(() => [...project.inventory().files].filter(isEntryFile), isDeepStrictEqual);
    this.outlines = cache.query((path) => this.readOutlines(path), isDeepStrictEqual);
    const units = cache.value(() => this.findUnits());
    const indexBy = (
      keysOf: (unit: UnitOutline) => readonly string[],
      among = (): UnitOutline[] => [...units().values()],
    ): Query<readonly string[]> => {
      const index = cache.value(() => {
        const pairs = among().flatMap((unit) => keysOf(unit).map((key) => ({ key, unit })));
        return groupBy(pairs, ({ key }) => key);
      });
      return cache.query(
        (key) => sortedSet((index().get(key) ?? []).map(({ unit }) => unit.directory)),
        isDeepStrictEqual,
      );
    };
    this.directories = cache.value(() => sortedSet(units().keys()), isDeepStrictEqual);
    this.at = cache.query((directory) => units().get(directory), isDeepStrictEqual);
    this.running = indexBy(({ modules }) => modules);
    this.reading = indexBy(({ files }) => files);
    this.fetching = indexBy(namesOfFetchedModule, () => this.allOutlines());
    this.includingFrom = indexBy(({ directory, parts }) =>
      parts
        .filter(isEntryFile)
        .flatMap((part) => [...upwardsFrom(dirname(part))].filter((each) => !isWithin(each, directory))),
    );
    const naming = indexBy(({ modules, namedPaths }) => [...modules, ...namedPaths]);
    this.handing = (path) =>
      this.directories().length > 0 ? [...upwardsFrom(path)].flatMap((each) => naming(each)) : [];
    this.hints = cache.query((directory) => this.readHints(directory), isDeepStrictEqual);
  }

  /** Reads the units in small steps, so that the queries that follow find them in the cache. */
  async scan(step: Step): Promise<void> {
    for (const path of await step(this.entryFiles)) await step(() => this.outlines(path));
  }

  /** Whether Terragrunt parses the file as one of its own. */
  isConfiguration(path: string): boolean {
    return this.reading(path).some((unit) => this.at(unit)?.configurations.includes(path));
  }

  /** Whether none, some or all of a directory's Terraform files are there for units to generate files from. */
  fragmentsIn(directory: string): "none" | "some" | "all" {
    if (this.directories().length === 0) return "none";
    const files = this.project.repository.files.readAll(directory, isConfigurationFile);
    const fragments = files.filter(({ path }) => this.reading(path).length > 0);
    return fragments.length === 0 ? "none" : fragments.length < files.length ? "some" : "all";
  }

  /** The variable files beside a unit that Terragrunt does not load, and so someone passes by hand. */
  unusedVarFiles({ directory, files, modules }: UnitOutline): string[] {
    const beside = this.project.inventory().folders.get(directory)?.files ?? [];
    const unused = beside.filter((path) => isVarFile(path) && !files.includes(path));
    return unused.filter((path) => modules.some((module) => isMadeFor(this.project.specs.files, module, path)));
  }

  private allOutlines(): UnitOutline[] {
    return this.entryFiles().flatMap((path) => this.outlines(path));
  }

  private findUnits(): Map<string, UnitOutline> {
    const all = this.allOutlines();
    const parts = new Set(all.flatMap((each) => each.parts));
    const sources = new Set(all.flatMap(({ directory, modules }) => modules.filter((each) => each !== directory)));
    // Terragrunt copies a unit's own file over one that lies in its source.
    const isStray = ({ directory, modules }: UnitOutline): boolean => modules.length === 1 && sources.has(directory);
    const units = all.filter((unit) => !unit.isEmpty && !parts.has(unit.address.file) && !isStray(unit));
    // A stack's unit may have been generated into the repository, and its template is what counts.
    const inOrder = units.toSorted((a, b) => a.address.blocks.length - b.address.blocks.length);
    return new Map(inOrder.map((unit) => [unit.directory, unit]));
  }

  private readOutlines(path: string): UnitOutline[] {
    const { specs, repository } = this.project;
    try {
      return outlinesOf(specs.files, path).map((unit) => ({
        ...unit,
        modules: sortedSet(unit.modules.flatMap((directory) => repository.files.locate(directory) ?? [])),
      }));
    } catch (error) {
      this.project.reportCrash(dirname(path), error);
      return [];
    }
  }

  private readHints(directory: string): Hints {
    const { own = "", remoteSource = "", files = [], isUnread = false } = this.at(directory) ?? {};
    const texts = files.flatMap((path) => {
      const file = this.project.repository.files.read(path);
      return !isUnreadable(file) && (path === own || GENERATES_BLOCKS.test(file.text)) ? file.text : [];
    });
    const subjects = subjectsIn([...texts, `"${remoteSource}"`]);
    return {
      ...subjects,
      mayWorkOnCluster: subjects.mayWorkOnCluster || isUnread,
      calls: [],
      linkedFiles: [],
      outwardPaths: [],
      mayLink: true,
    };
  }
}

/** Where the source is blank or not known, the unit's own name is the best guess. A published module is no copy of a local one. */
function namesOfFetchedModule({ directory, writtenSource, remoteSource, isUnread }: UnitOutline): string[] {
  const isElsewhere = remoteSource !== undefined || isUnread || writtenSource === "";
  if (writtenSource === undefined || !isElsewhere || /^tfr:|terraform-aws-modules/.test(writtenSource)) return [];
  const name = /(?<![^/:])[\w.-]+(?=\/*(\?|$))/.exec(writtenSource)?.[0];
  return [name ?? basename(directory)];
}
