import { parseTerraformFile } from "../../evaluate/directory";
import type { Declaration, Module } from "../../evaluate/module";
import { or, type Truth } from "../../evaluate/truth";
import { type Use, usesIn } from "../../evaluate/uses";
import { concept } from "../deployment";
import { providerFor } from "./providers";

/** Something in a module that Terraform waits for, by the name that refers to it: `local.tags`, `module.eks`. */
interface Node {
  readonly module: Module;
  readonly name: string;
}

/** Whether Terraform finishes `earlier` before it starts `later`. A published module counts as one step. */
export function dependsOn(later: Declaration, earlier: Declaration): Truth {
  const reached = prerequisitesOf(later);
  if (reached.get(earlier.module)?.has(nameOfBlock(earlier))) return true;
  return [...reached].some(([module, names]) => mayBeBroken(module, names)) ? undefined : false;
}

/** Whether one of the two waits for the other, by references or `depends_on`, across modules too. */
export function areOrdered(a: Declaration, b: Declaration): Truth {
  return or(dependsOn(a, b), dependsOn(b, a));
}

const prerequisitesOf = concept((declaration: Declaration): Map<Module, Set<string>> => {
  const reached = new Map([[declaration.module, new Set<string>()]]);
  const queue = stepsBefore({ module: declaration.module, name: nameOfBlock(declaration) });
  for (const node of queue) {
    const names = reached.get(node.module) ?? new Set();
    if (names.has(node.name)) continue;
    reached.set(node.module, names.add(node.name));
    queue.push(...stepsBefore(node));
  }
  return reached;
});

/** The uses in a module, by what holds them. An argument of a call is also filed on its own. */
const usesByHolder = concept((module: Module): Map<string, Use[]> => {
  const index = new Map<string, Use[]>();
  for (const use of usesIn(module)) {
    for (const holder of holdersOf(use)) if (!index.get(holder)?.push(use)) index.set(holder, [use]);
  }
  return index;
});

const blocksByName = concept((module: Module): Map<string, Declaration[]> => {
  const index = new Map<string, Declaration[]>();
  for (const declaration of (["resource", "data", "module"] as const).flatMap((kind) => module.declarations(kind))) {
    const name = nameOfBlock(declaration);
    if (!index.get(name)?.push(declaration)) index.set(name, [declaration]);
  }
  return index;
});

/** Whether one of the names may stand for a block that cannot be read, and so may wait for anything. */
function mayBeBroken({ files, hidden }: Module, names: ReadonlySet<string>): boolean {
  const headers = files.flatMap((file) => parseTerraformFile(file).broken.map(({ header }) => header));
  const isReached = ([type = "", ...labels]: readonly string[]): boolean =>
    type === "locals" ? [...names].some((name) => name.startsWith("local.")) : names.has(nameOfHeader(type, labels));
  return hidden.some(({ kind }) => kind === undefined) || headers.some(isReached);
}

function nameOfHeader(type: string, labels: readonly string[]): string {
  return (type === "resource" ? labels : [type, ...labels]).join(".");
}

function holdersOf({ block: { type, labels }, attribute }: Use): string[] {
  if (type === "locals") return [`local.${attribute.name}`];
  if (type === "variable") return [];
  const name = nameOfHeader(type, labels);
  return type === "module" ? [name, `${name} ${attribute.name}`] : [name];
}

function stepsBefore({ module, name }: Node): Node[] {
  const { call } = module;
  const blocks = blocksByName(module).get(name) ?? [];
  const callArguments = ["depends_on", "count", "for_each", ...(name.startsWith("var.") ? [name.slice(4)] : [])];
  return [
    ...(usesByHolder(module).get(name) ?? []).flatMap((use) => targetsOf(module, use)),
    ...(call
      ? callArguments.map((argument) => ({ module: call.module, name: `${nameOfBlock(call)} ${argument}` }))
      : []),
    ...blocks.flatMap(({ child }) => (child ? everythingIn(child) : [])),
    ...blocks.slice(0, 1).flatMap(providerOf),
  ];
}

/** An output of a local module waits only for what it reads. The module as a whole waits for all that is in it. */
function targetsOf(module: Module, { path }: Use): Node[] {
  const length = path[0] === "data" ? 3 : 2;
  const name = path.slice(0, length).join(".");
  const children = (blocksByName(module).get(name) ?? []).flatMap(({ child }) => child ?? []);
  const outputs = children.flatMap((child) => {
    const output = child.declarations("output").find((each) => path.slice(2, 4).includes(each.name));
    return output ? [{ module: child, name: nameOfBlock(output) }] : [];
  });
  return outputs.length > 0 ? outputs : [{ module, name }];
}

function everythingIn(module: Module): Node[] {
  return Array.from(blocksByName(module).keys(), (name) => ({ module, name }));
}

function providerOf(declaration: Declaration): Node[] {
  if (declaration.kind === "module") return [];
  const { block } = providerFor(declaration, declaration.type.replace(/_.*/, ""));
  return block ? [{ module: block.module, name: nameOfBlock(block) }] : [];
}

function nameOfBlock({ kind, type, name }: Declaration): string {
  return kind === "data" ? `data.${type}.${name}` : `${type}.${name}`;
}
