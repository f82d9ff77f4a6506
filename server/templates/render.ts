import { mapValue } from "../evaluate/build";
import { entriesOf } from "../evaluate/inspect";
import type { Value } from "../evaluate/value";
import { privateCopy } from "./data";
import { Renderer } from "./renderer";
import type { RenderOptions } from "./session";

/** Renders each string and each key within a value. */
export function renderStrings(value: Value, data: Value, options: RenderOptions = {}): Value {
  const [renderer, dot] = [new Renderer(options), privateCopy(data)];
  const render = (part: Value): Value => {
    if (part.kind === "list") return { ...part, items: part.items.map(render) };
    if (part.kind === "map") {
      const entries = entriesOf(part).map((entry) => ({
        key: render(entry.key),
        value: render(entry.value),
        written: entry.written,
      }));
      return { ...mapValue(entries, part.type, part.rest), origin: part.origin };
    }
    return part.kind === "string" || part.kind === "partial" ? traced(renderer.render(part, dot), part) : part;
  };
  return render(value);
}

/** A string that is nothing but one value points to where that was written, and any other to its template. */
function traced(rendered: Value, template: Value): Value {
  if (rendered === template) return template;
  const [only] = "pieces" in rendered && rendered.pieces?.length === 1 ? rendered.pieces : [];
  const inner = only && "value" in only ? only.value : undefined;
  if (inner?.kind === "unknown") return inner;
  return inner?.kind === "string" && inner.origin ? inner : { ...rendered, origin: inner?.origin ?? template.origin };
}
