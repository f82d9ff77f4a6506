import { derived } from "../build";
import { checkLength } from "../expression/budget";
import { toStringValue } from "../expression/convert";
import { undecided } from "../expression/failure";
import { assemble } from "../expression/pieces";
import { sameText, segmentsOf } from "../text";
import type { Piece, Value } from "../value";
import { graphemesOf, sliceGraphemes } from "./graphemes";
import { type Builtins, type Invocation, takes } from "./invocation";
import { replaceMatches } from "./regex";
import { dropEdge, flatPieces, replaceInPieces, trimEdge } from "./rewrite";

/** What Go counts as white space. */
const SPACE =
  "\t\n\v\f\r \u0085\u00a0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u2028\u2029\u202f\u205f\u3000";

export const STRINGS: Builtins = {
  join: takes([2, Infinity], join),
  split: takes(2, split),
  replace: takes(3, replace),
  indent: takes(2, indent),
  substr: takes(3, substr),
  lower: takes(1, (call) => changeCase(call, (text) => text.toLowerCase())),
  upper: takes(1, (call) => changeCase(call, (text) => text.toUpperCase())),
  title: takes(1, (call) => ascii(call.string(0)).replace(/\b[a-z]/g, (letter) => letter.toUpperCase())),
  strrev: takes(1, (call) =>
    Array.from(graphemesOf(call.string(0)))
      .reverse()
      .join(""),
  ),
  chomp: takes(1, (call) => trim(call, ["end"], "\r\n")),
  trimspace: takes(1, (call) => trim(call, ["start", "end"], SPACE)),
  trim: takes(2, (call) => trim(call, ["start", "end"], ascii(call.string(1)))),
  trimprefix: takes(2, (call) => trimAffix(call, "start")),
  trimsuffix: takes(2, (call) => trimAffix(call, "end")),
  startswith: takes(2, (call) => hasAffix(call, "start")),
  endswith: takes(2, (call) => hasAffix(call, "end")),
  strcontains: takes(2, strcontains),
};

function ascii(text: string): string {
  return /[\u0080-\uffff]/.test(text) ? undecided() : text;
}

function join(call: Invocation): Value {
  const separator: Piece = { value: call.text(0) };
  const items = call.values.slice(1).flatMap((_, index) => call.items(index + 1).map(toStringValue));
  const [only] = items;
  if (only && items.length === 1) return only;
  const pieces = items.flatMap((value, index) => (index === 0 ? [{ value }] : [separator, { value }]));
  return assemble(pieces, call.context);
}

function split(call: Invocation): Value {
  const [separator, text] = [call.string(0), call.string(1)];
  return call.makeList(separator === "" ? Array.from(text) : text.split(separator));
}

function replace(call: Invocation): Value | string {
  const [subject, search, replacement] = [call.text(0), call.string(1), call.text(2)];
  if (search.length > 1 && search.startsWith("/") && search.endsWith("/")) return replaceMatches(call);
  if (search === "" || subject.kind === "unknown") undecided();
  if (subject.kind === "string" && !subject.value.includes(search)) return subject;
  const pieces = flatPieces(subject);
  const isPiecewise = search.length === 1 || (pieces.length === 1 && subject.kind === "string");
  const inUnknown = (unknown: Value): ReturnType<typeof derived> =>
    derived("replace", unknown, ...call.values.slice(1));
  return replaceInPieces(
    call,
    isPiecewise ? pieces : [{ text: call.string(0) }],
    search,
    { value: replacement },
    inUnknown,
  );
}

function indent(call: Invocation): Value {
  const [width, text] = [call.integer(0), call.text(1)];
  if (width < 0 || text.kind === "unknown") undecided();
  checkLength(width);
  const newline = { text: `\n${" ".repeat(width)}` };
  return replaceInPieces(call, flatPieces(text), "\n", newline, (it) => derived("indent", call.value(0), it));
}

function substr(call: Invocation): string {
  const [graphemes, offset, length] = [graphemesOf(call.string(0)), call.integer(1), call.integer(2)];
  if (offset < 0 && length === 0) undecided();
  const start = offset < 0 ? Math.max(graphemes.length + offset, 0) : offset;
  return sliceGraphemes(graphemes, start, length < 0 ? undefined : start + length);
}

/** Go maps one character at a time, and never to several. */
function changeCase(call: Invocation, change: (text: string) => string): Value {
  const text = call.text(0);
  if (text.kind === "unknown") undecided();
  const changeCharacter = (character: string): string =>
    change(character).length === character.length ? change(character) : undecided();
  const pieces = segmentsOf(text).map((segment) =>
    typeof segment === "string"
      ? { text: segment.replace(/[ -~]+|[^]/gu, changeCharacter) }
      : { value: derived(call.node.name, segment) },
  );
  return assemble(pieces, call.context);
}

function trim(call: Invocation, edges: readonly ("start" | "end")[], characters: string): Value {
  const text = call.text(0);
  if (text.kind !== "unknown") return edges.reduce<Value>((it, edge) => trimEdge(call, it, edge, characters), text);
  // White space around an encoded document changes nothing in it.
  return call.values.length === 1 ? { ...derived(call.node.name, text), encodes: text.encodes } : undecided();
}

function hasAffix(call: Invocation, edge: "start" | "end"): boolean {
  const [segments, affix] = [segmentsOf(call.text(0)), call.string(1)];
  const outer = segments.at(edge === "start" ? 0 : -1);
  const known = typeof outer === "string" ? outer : "";
  const has = (text: string, part: string): boolean => (edge === "start" ? text.startsWith(part) : text.endsWith(part));
  if (has(known, affix)) return true;
  return call.text(0).kind !== "string" && has(affix, known) ? undecided() : false;
}

function trimAffix(call: Invocation, edge: "start" | "end"): Value {
  const text = call.text(0);
  const isUnchanged = sameText(call.text(1), "") === true || !hasAffix(call, edge);
  return isUnchanged ? text : dropEdge(call, text, edge, call.string(1).length);
}

function strcontains(call: Invocation): boolean {
  const [segments, part] = [segmentsOf(call.text(0)), call.string(1)];
  if (segments.some((segment) => typeof segment === "string" && segment.includes(part))) return true;
  return call.text(0).kind === "string" ? false : undecided();
}
