import type { Field } from "./field";
import type { Declaration, Root } from "./module";

/** Arguments that name things or steer Terraform, and are not values. */
const META_ARGUMENTS = new Set(["provider", "providers", "depends_on", "lifecycle", "provisioner", "connection"]);

/** The arguments and nested blocks that a declaration passes to its provider or module. */
export function argumentsOf(declaration: Declaration): Field[] {
  return declaration.body.entries().items.filter(({ name }) => !META_ARGUMENTS.has(name ?? ""));
}

/** Evaluates all that takes effect, which completes the root's `fileReads`, `unresolved` and `secrets`. */
export function evaluateEverything(root: Root): void {
  for (const module of root.modules) {
    for (const kind of ["resource", "data", "module", "provider"] as const) {
      module.declarations(kind).flatMap(argumentsOf).forEach(evaluateField);
    }
  }
}

function evaluateField(field: Field): void {
  const { value, entry } = field;
  if (value && entry?.written?.syntax === "hcl" && entry.written.node.kind === "block") {
    for (const block of field.items()) block.entries().items.forEach(evaluateField);
  }
}
