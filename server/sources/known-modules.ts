import { memoisedWeakly } from "../common/memo";
import { definitionsIn } from "../evaluate/definitions";
import { readDirectory } from "../evaluate/directory";
import type { Field } from "../evaluate/field";
import type { Declaration } from "../evaluate/module";
import type { ModuleIdentity } from "../facts/modules";
import { identifyCall, resemblesOriginal } from "../facts/modules/forks";
import { installationOf } from "./installed-modules";

const CALL_SETTINGS = new Set(["source", "version", "count", "for_each", "providers", "depends_on", "lifecycle"]);

/** The arguments of a call that are meant as inputs of its module. Terragrunt hands some to every module alike. */
export function inputsOf({ block, body, module }: Declaration): Field[] {
  const own = block.isImplied && module.root.run?.ownInputs;
  return body.entries().items.filter(({ name = "" }) => !CALL_SETTINGS.has(name) && (!own || own.has(name)));
}

/** The module in the fact tables that a call gets, from its publisher or from a fork. */
export const identityOf = memoisedWeakly((call: Declaration): ModuleIdentity | undefined => {
  const { body, module } = call;
  const source = body.get("source").string();
  if (source === undefined) return undefined;
  const inputs = inputsOf(call).flatMap(({ name }) => name ?? []);
  const identity = identifyCall({ source, version: body.get("version").string(), inputs }, module.root.forks);
  const variables = identity?.fork?.isGuessed ? installedVariablesOf(call) : undefined;
  return identity && variables && !resemblesOriginal(identity, variables) ? undefined : identity;
});

function installedVariablesOf(call: Declaration): ReadonlySet<string> | undefined {
  const { isCurrent, directory } = installationOf(call) ?? {};
  if (!isCurrent || directory === undefined) return undefined;
  const { blocks } = definitionsIn(readDirectory(call.module.root.files, directory));
  return new Set(blocks.flatMap(({ kind, name }) => (kind === "variable" ? [name] : [])));
}
