import type { Module, Root } from "../../evaluate/module";
import { type Use, usesIn } from "../../evaluate/uses";
import { mentions } from "../../syntax/source";
import { cached } from "../stack";

const RESOURCE_TYPE = /^(aws|helm|kubernetes|kubectl)_/;
/** These name what is gone, or has a scope of its own. */
const WITHOUT_REFERENCES = /^(moved|removed|check)$/;

/** Files that are to be copied into another root add providers under aliases, and refer to that root's blocks. */
export const extendsAnotherRoot = cached(({ module, run }: Root): boolean => {
  const providers = module.declarations("provider");
  return (
    run === undefined &&
    providers.length > 0 &&
    providers.every(({ body }) => !body.get("alias").isAbsent) &&
    undeclaredIn(module) !== undefined
  );
});

/** The first resource, data source, module or local that the module refers to and lacks. */
export function undeclaredIn(module: Module): string | undefined {
  const { blocks, locals } = module.definitions;
  const declared = new Set([
    ...blocks.map(({ kind, type, name }) => `${kind === "data" ? "data." : ""}${type}.${name}`),
    ...Array.from(locals.keys(), (name) => `local.${name}`),
  ]);
  const use = usesIn(module).find((each) => {
    const address = addressOf(each);
    return address !== undefined && !declared.has(address) && !isLoopVariable(each);
  });
  return use && addressOf(use);
}

function addressOf({ path, block }: Use): string | undefined {
  const [first, second] = path.map(String);
  if (first === undefined || second === undefined || WITHOUT_REFERENCES.test(block.type)) return undefined;
  if (first === "data") return RESOURCE_TYPE.test(second) ? path.slice(0, 3).join(".") : undefined;
  return first === "local" || first === "module" || RESOURCE_TYPE.test(first) ? `${first}.${second}` : undefined;
}

function isLoopVariable({ path: [name, member], at }: Use): boolean {
  if (member === "key" || member === "value") return true;
  return mentions(at.file, new RegExp(String.raw`\bfor\s+(\w+\s*,\s*)?${String(name)}\b`));
}
