import { following } from "../../common/reuse";
import type { Template, TemplateFor, TemplateIf, TemplatePart, TemplateText } from "../../syntax/hcl/nodes";
import { derived } from "../build";
import type { Piece, StringValue, Value } from "../value";
import { spend, spendOnText } from "./budget";
import { type Context, originOf, spanOf } from "./context";
import { compute, tentatively } from "./evaluate";
import { restOf } from "./iterate";
import { computeCollection, elementsOf, enter, unknownPart } from "./loop";
import { truthOf } from "./operators";
import { assemble, interpolated, normalized } from "./pieces";

export function computeTemplate(node: Template, context: Context): Value {
  const only = node.parts.length === 1 ? node.parts[0] : undefined;
  if (only?.kind === "interpolation") return compute(only.expression, context);
  if (only?.kind !== "text") return render(node.parts, context);
  if (node.isEdited) return editedString(node, only, context);
  // Most of all values are plain strings.
  spendOnText(context, only.value.length);
  spend(context, 2);
  const pieces = [{ text: only.value, source: spanOf(only, context) }];
  return normalized({ kind: "string", value: only.value, pieces, origin: originOf(node, context) });
}

/** It follows the keys, so the lists and maps that hold it last, and only what reads its text or its end does not. */
function editedString(node: Template, text: TemplateText, { file, module }: Context): Value {
  const source = following({ file, start: text.start, end: 0 }, { end: () => text.end });
  const origin = { syntax: "hcl", file, start: node.start, end: 0, node, module } as const;
  const string: StringValue = {
    kind: "string",
    value: "",
    pieces: [following({ text: "", source }, { text: () => text.value })],
    origin: following(origin, { end: () => node.end }),
  };
  return following(string, { value: () => text.value.normalize() });
}

function render(parts: readonly TemplatePart[], context: Context): Value {
  const pieces: Piece[] = [];
  addPieces(parts, context, pieces);
  return assemble(pieces, context);
}

function addPieces(parts: readonly TemplatePart[], context: Context, pieces: Piece[]): void {
  spend(context, parts.length);
  for (const part of parts) {
    const source = spanOf(part, context);
    if (part.kind === "text") {
      pieces.push({ text: part.value, source });
    } else if (part.kind === "interpolation") {
      pieces.push({ value: interpolated(compute(part.expression, context)), source });
    } else {
      const value = part.kind === "template-if" ? addIf(part, context, pieces) : addFor(part, context, pieces);
      if (value) pieces.push({ value, source });
    }
  }
}

/** Adds the directive's pieces, or returns the unknown that stands for them. */
function addIf(part: TemplateIf, context: Context, pieces: Piece[]): Value | undefined {
  const condition = compute(part.condition, context);
  const truth = truthOf(condition);
  if (truth === undefined) {
    const branches = [part.whenTrue, part.whenFalse].map((parts) => tentatively(context, (it) => render(parts, it)));
    return derived("conditional", condition, ...branches);
  }
  addPieces(truth ? part.whenTrue : part.whenFalse, context, pieces);
  return undefined;
}

function addFor(part: TemplateFor, context: Context, pieces: Piece[]): Value | undefined {
  const collection = computeCollection(part, context);
  if (restOf(collection).length > 0) return unknownPart(part, collection, context, (it) => render(part.body, it));
  for (const element of elementsOf(collection, context)) addPieces(part.body, enter(part, element, context), pieces);
  return undefined;
}
