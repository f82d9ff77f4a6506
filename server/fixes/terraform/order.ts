import { addEntries, addItems } from "../../edit/hcl/verbs";
import type { Declaration } from "../../evaluate/module";
import { some } from "../../evaluate/truth";
import { nameOf } from "../../evaluate/uses";
import { dependsOn } from "../../model/terraform/order";
import { type Patch, raw } from "../write";

/**
 * Makes one declaration wait for another. Where they lie in different modules, the calls that lead to them stand in.
 * There is no patch if that would close a cycle.
 */
export function addDependency(later: Declaration, earlier: Declaration): Patch {
  const waiting = withCalls(later).find(({ module }) => withCalls(earlier).some((each) => each.module === module));
  const awaited = withCalls(earlier).find(({ module }) => module === waiting?.module);
  if (!waiting || !awaited || waiting.block === awaited.block) return undefined;
  const inside = withContents(waiting);
  // Terraform refuses `depends_on` on a module that configures a provider of its own.
  if (inside.some(({ child }) => child?.declarations("provider").length)) return undefined;
  if (some(inside, (each) => dependsOn(awaited, each)) !== false) return undefined;
  const { block, place } = waiting;
  const name = raw(nameOf(awaited).join("."));
  const list = block.attributes.find((attribute) => attribute.name === "depends_on")?.value;
  if (!list) return addEntries(place.file, block, [["depends_on", [name]]]);
  return list.kind === "tuple" ? addItems(place.file, list, [name]) : undefined;
}

function withCalls(declaration: Declaration): Declaration[] {
  const { call } = declaration.module;
  return call ? [declaration, ...withCalls(call)] : [declaration];
}

function withContents(declaration: Declaration): Declaration[] {
  const kinds = ["resource", "data", "module", "output"] as const;
  return [declaration, ...kinds.flatMap((kind) => declaration.child?.declarations(kind) ?? []).flatMap(withContents)];
}
