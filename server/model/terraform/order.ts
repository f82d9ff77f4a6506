import type { Declaration, Module } from "../../evaluate/module";
import { or, type Truth } from "../../evaluate/truth";
import { nameOf, nodeOf } from "../plan/graph";
import { cached } from "../stack";

/** Whether Terraform finishes `earlier` before it starts `later`. A published module counts as one step. */
export function dependsOn(later: Declaration, earlier: Declaration): Truth {
  const reached = prerequisitesOf(later);
  if (reached.get(earlier.module)?.has(nameOf(earlier))) return true;
  return [...reached].some(([module, names]) => mayBeBroken(module, names)) ? undefined : false;
}

/** Whether one of the two waits for the other, by references or `depends_on`, across modules too. */
export function areOrdered(a: Declaration, b: Declaration): Truth {
  return or(dependsOn(a, b), dependsOn(b, a));
}

const prerequisitesOf = cached((declaration: Declaration): Map<Module, Set<string>> => {
  const nodes = new Set(nodeOf(declaration).edges.map(({ to }) => to));
  const reached = new Map([[declaration.module, new Set<string>()]]);
  for (const { module, name, part, edges } of nodes) {
    for (const { to } of edges) nodes.add(to);
    // An output of a local module waits only for what it reads.
    const isWhole =
      part === "whole" || (part === "output" && edges.every(({ to }) => to.module.call?.module !== module));
    if (isWhole) reached.set(module, (reached.get(module) ?? new Set<string>()).add(name));
  }
  return reached;
});

/** Whether one of the names may stand for a block that cannot be read, and so may wait for anything. */
function mayBeBroken({ definitions, hidden }: Module, names: ReadonlySet<string>): boolean {
  const headers = definitions.files.flatMap(({ document }) => document.broken.map(({ header }) => header));
  const isReached = ([type = "", ...labels]: readonly string[]): boolean =>
    type === "locals"
      ? [...names].some((name) => name.startsWith("local."))
      : names.has((type === "resource" ? labels : [type, ...labels]).join("."));
  return hidden.some(({ kind }) => kind === undefined) || headers.some(isReached);
}
