import { LIMITS } from "../../facts/limits";
import { parseTemplate } from "../../syntax/hcl/parse";
import type { SourceFile } from "../../syntax/source";
import { spendOnText } from "../expression/budget";
import { type Context, note } from "../expression/context";
import { toStringValue } from "../expression/convert";
import { compute } from "../expression/evaluate";
import { fail, LimitReached, undecided } from "../expression/failure";
import { restOf } from "../expression/iterate";
import type { Bindings } from "../scope";
import { joinPieces } from "../text";
import type { Piece, Value } from "../value";
import { read } from "./files";
import { type Builtins, Invocation, takes } from "./invocation";

export const TEMPLATES: Builtins = {
  templatefile: takes(2, (call) => render(call, read(call))),
  templatestring: takes(2, templatestring),
};

const NAME = /^[\p{ID_Start}_][\p{ID_Continue}-]*$/u;

function render(call: Invocation, file: SourceFile): Value {
  const { module, attempt, isDiscarded, templateDepth = 0 } = call.context;
  if (templateDepth >= LIMITS.moduleDepth) {
    throw new LimitReached(`templates are nested past the limit of ${LIMITS.moduleDepth}`);
  }
  const template = parseTemplate(file.text);
  if (!template) {
    note(call.context, call.node, `The template given to ${call.node.name}() does not parse.`);
    return undecided();
  }
  const variables = call.map(1);
  if (restOf(variables).length > 0) undecided();
  let bindings: Bindings | undefined;
  for (const [name, { value }] of variables.entries) {
    if (!NAME.test(name)) fail("a template's variable needs a plain name");
    bindings = { name, value, outer: bindings };
  }
  const context: Context = {
    file,
    module,
    bindings,
    attempt,
    isDiscarded,
    isSealed: true,
    templateDepth: templateDepth + 1,
  };
  const text = compute(template, context);
  return text.origin?.node === template ? { ...text, origin: call.origin } : text;
}

function templatestring(call: Invocation): Value {
  const written = call.node.arguments[0]?.kind ?? "";
  if (["template", "call"].includes(written)) fail("templatestring() needs a reference to its template");
  const template = call.value(0);
  if (!["get", "index", "variable"].includes(written) || template.kind !== "string") undecided();
  spendOnText(call.context, template.value.length);
  const file = template.pieces?.length === 1 ? template.pieces[0]?.source?.file : undefined;
  if (file?.text === template.value) return toStringValue(render(call, file));
  return renderInPlace(call, template.value);
}

/** A template that is no file has no text to point into, so all that it spells out is placed at the call. */
function renderInPlace(call: Invocation, text: string): Value {
  const file = { path: call.context.file.path, text };
  if (!parseTemplate(text)) note(call.context, call.node, "The template given to templatestring() does not parse.");
  // A note made within such a text would have no place either.
  const quiet = new Invocation(call.values, call.node, { ...call.context, isDiscarded: true });
  const rendered = toStringValue(render(quiet, file));
  const placed = (value: Value): Value => {
    if (value.origin && value.origin.file !== file) return value;
    const pieces = "pieces" in value && value.pieces?.map(unplaced);
    if (pieces) return { ...joinPieces(pieces), origin: call.origin };
    if (value.kind === "unknown") return { kind: "unknown", origin: call.origin };
    return { ...value, origin: call.origin };
  };
  const unplaced = (piece: Piece): Piece => ("text" in piece ? { text: piece.text } : { value: placed(piece.value) });
  return placed(rendered.origin === quiet.origin ? { ...rendered, origin: undefined } : rendered);
}
