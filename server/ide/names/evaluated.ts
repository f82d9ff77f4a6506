import { dirname } from "node:path/posix";
import type { Field } from "../../evaluate/field";
import { type Install, possibleInstallsOf } from "../../model/installs/installs";
import type { Stack } from "../../model/stack";
import { allPublishedCallsOf } from "../../model/terraform/published";
import type { Expression } from "../../syntax/hcl/nodes";
import { parseHcl } from "../../syntax/hcl/parse";
import { nodesAt } from "../../syntax/hcl/walk";
import type { SourceFile, Span } from "../../syntax/source";
import { type FoundName, isAt, isHcl } from "./written";

/** The names whose meaning other files decide: chart values, and the outputs of modules. */
export function evaluatedNamesAt(stack: Stack, file: SourceFile, offset: number): FoundName[] {
  const isHere = (span: Span): boolean => span.file.path === file.path && isAt(span, offset);
  const values = possibleInstallsOf(stack).items.flatMap((install) => chartValuesOf(install, isHere));
  return [...values, ...outputsAt(stack, file, offset)];
}

function chartValuesOf({ component, chart, layers, prefix }: Install, isHere: (span: Span) => boolean): FoundName[] {
  // Bitnami's charts have the names of others, and values of their own.
  if (chart?.publisher === "bitnami") return [];
  const below = (map: Field, above: readonly string[]): FoundName[] =>
    map.entries().items.flatMap((field) => {
      const path = [...above, field.name ?? "…"];
      const span = field.keyPlace;
      const here: FoundName[] =
        field.entry?.written && isHere(span) ? [{ owner: { kind: "chart", component }, path, span }] : [];
      return [...here, ...below(field, path)];
    });
  return layers.flatMap(({ values, isBuiltIn }) => (isBuiltIn ? [] : below(values.get(...prefix), [])));
}

function outputsAt(stack: Stack, file: SourceFile, offset: number): FoundName[] {
  const node = isHcl(file) ? nodesAt(parseHcl(file.text), offset).at(-1) : undefined;
  if (node?.kind !== "get" || !isAt(node.nameRange, offset)) return [];
  const label = callNamedBy(node.target);
  return allPublishedCallsOf(stack)
    .filter(({ declaration, place }) => declaration.name === label && dirname(place.file.path) === dirname(file.path))
    .map(({ identity: { family, submodule } }) => ({
      owner: { kind: "output", family, submodule },
      path: [node.name],
      span: { file, ...node.nameRange },
    }));
}

/** The `eks` of `module.eks` and of `module.eks[0]`. */
function callNamedBy(expression: Expression): string | undefined {
  const call = expression.kind === "index" ? expression.target : expression;
  return call.kind === "get" && call.target.kind === "variable" && call.target.name === "module"
    ? call.name
    : undefined;
}
