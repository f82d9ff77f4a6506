import { basename, dirname, resolve } from "node:path/posix";
import { sortedSet } from "../common/collections";
import type { FileSource } from "../evaluate/files";
import { valuesWithin } from "../evaluate/inspect";
import { emptyRoot } from "../evaluate/root";
import { sketch } from "../evaluate/text";
import { LIMITS } from "../facts/limits";
import { descendantsOf } from "../syntax/hcl/walk";
import type { Configuration } from "./configuration";
import { exists, STACK_FILE, VALUES_FILE } from "./paths";
import { UNKNOWN_NEIGHBOURS } from "./session";
import { type Address, componentsOf, enter, open } from "./stack";
import { runUnit } from "./unit";

/** What a unit is made of, as plain data. It is found with the outputs of other units unknown. */
export interface UnitOutline {
  readonly address: Address;
  readonly directory: string;
  /** The folders whose Terraform it runs: its module's, and its own. */
  readonly modules: readonly string[];
  /** The address of its module, if that is remote. */
  readonly remoteSource?: string;
  /** Its `source`, as far as that is known. */
  readonly writtenSource?: string;
  /** Every file that Terragrunt reads for it. */
  readonly files: readonly string[];
  /** The files that it includes or is copied from, which therefore are not units or stacks of their own. */
  readonly parts: readonly string[];
  /** Its `terragrunt.hcl`, which for a stack's unit lies in the template. */
  readonly own?: string;
  /** Those of the files that are Terragrunt's own kind. */
  readonly configurations: readonly string[];
  /** The absolute paths in its inputs, which its module may read. */
  readonly namedPaths: readonly string[];
  /** It waits for a stack to give it values and a place. */
  readonly isTemplate: boolean;
  /** Its module cannot be found, and so may hold anything. */
  readonly isUnread: boolean;
  /** It has no source, and no Terraform of its own. */
  readonly isEmpty: boolean;
}

/** The unit that a `terragrunt.hcl` is, or those that a stack file leads to. */
export function outlinesOf(files: FileSource, path: string): UnitOutline[] {
  const top: Address = { file: path, blocks: [] };
  const { configuration } = open(emptyRoot(files, dirname(path)), top, UNKNOWN_NEIGHBOURS);
  const isTemplate = configuration !== undefined && awaitsValues(configuration);
  const addresses = configuration && basename(path) === STACK_FILE ? unitsIn(configuration, top) : [top];
  return addresses.map((address) => outlineOf(files, address, isTemplate));
}

function outlineOf(files: FileSource, address: Address, isTemplate: boolean): UnitOutline {
  const root = emptyRoot(files, dirname(address.file));
  const run = runUnit(root, address, UNKNOWN_NEIGHBOURS);
  run.evaluateEverything();
  const { configuration, definitions, stacks } = run;
  const includes = configuration?.includes.flatMap((include) => include.configuration ?? []) ?? [];
  const parts = [...stacks, ...(configuration ? [configuration] : []), ...includes].map(({ file }) => file.path);
  const read = [...run.varFiles, ...root.fileReads.map(({ file }) => file)].map(({ path }) => path);
  const source = definitions.blocks.find(({ body }) => body)?.body?.entries.get("source")?.value;
  return {
    address,
    directory: run.directory,
    modules: sortedSet([run.moduleDirectory, configuration?.session.writtenDirectory ?? run.directory]),
    remoteSource: source && sketch(source),
    writtenSource: run.source && sketch(run.source),
    files: sortedSet([address.file, ...parts, ...read]),
    parts: sortedSet(parts.filter((path) => path !== address.file)),
    own: configuration?.file.path,
    configurations: sortedSet([...parts, ...Array.from(configuration?.allRead() ?? [], ({ file }) => file.path)]),
    namedPaths: sortedSet(
      [...valuesWithin(run.given)].flatMap((value) =>
        value.kind === "string" && /^\/./.test(value.value) ? resolve(value.value) : [],
      ),
    ),
    isTemplate,
    isUnread: definitions.files.length === 0 && definitions.hidden.length > 0,
    isEmpty: definitions.files.length + definitions.hidden.length === 0,
  };
}

/** A stack that cannot be entered stands for all its units, and says why when it is checked. */
function unitsIn(top: Configuration, address: Address): Address[] {
  const units: Address[] = [];
  const stacks = [{ stack: top, blocks: address.blocks }];
  for (const { stack, blocks } of stacks) {
    for (const component of componentsOf(stack)) {
      const path = [...blocks, component.name];
      const hasRoom = path.length < LIMITS.moduleDepth && stacks.length + units.length < LIMITS.expansion;
      const inner = component.kind === "stack" && hasRoom ? enter(component) : undefined;
      if (inner) stacks.push({ stack: inner, blocks: path });
      else units.push({ file: address.file, blocks: path });
    }
  }
  return units;
}

function awaitsValues({ document, session, directory }: Configuration): boolean {
  const readsValues = descendantsOf(document).some((node) => node.kind === "variable" && node.name === "values");
  return readsValues && !exists(session.files, `${directory}/${VALUES_FILE}`);
}
