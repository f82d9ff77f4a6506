import { derived } from "../build";
import { note } from "../expression/context";
import { toText } from "../expression/convert";
import { fail, ifDecided, undecided } from "../expression/failure";
import { restOf } from "../expression/iterate";
import { sortedEntries } from "../expression/order";
import { isUnsure } from "../expression/type";
import type { Value } from "../value";
import { type Builtins, type Invocation, takes } from "./invocation";

export const ENCODINGS: Builtins = {
  jsonencode: takes(1, jsonencode),
  yamlencode: takes(1, (call) => ({ ...derived("yamlencode", call.value(0)), encodes: call.value(0) })),
  base64encode: takes(1, (call) => Buffer.from(call.string(0)).toString("base64")),
  base64decode: takes(1, base64decode),
  textencodebase64: takes(2, textencodebase64),
  textdecodebase64: takes(2, textdecodebase64),
  urlencode: takes(1, (call) => urlencode(call.string(0))),
};

/** By IANA's name, the encodings that Node has too. */
const CHARSETS = new Map<string, BufferEncoding>([
  ["UTF-8", "utf8"],
  ["UTF-16LE", "utf16le"],
  ["ISO-8859-1", "latin1"],
]);

function jsonencode(call: Invocation): Value {
  const encodes = call.whole(0);
  const value = ifDecided(() => toJson(encodes));
  return value === undefined ? { ...derived("jsonencode", encodes), encodes } : { kind: "string", value, encodes };
}

export function toJson(value: Value): string {
  if (value.kind === "null") return "null";
  if (value.kind === "list" || value.kind === "map") {
    if (restOf(value).length > 0) undecided();
    if (value.kind === "list") return `[${value.items.map(toJson).join(",")}]`;
    const members = sortedEntries(value).map((entry) => `${toJson(entry.key)}:${toJson(entry.value)}`);
    return `{${members.join(",")}}`;
  }
  if (value.kind !== "string") return isUnsure(value) ? undecided() : toText(value);
  // Releases of Go differ on how they escape a backspace and a form feed.
  if (/[\b\f]/.test(value.value)) undecided();
  const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(value.value).replace(/[<>&\u2028\u2029]/g, escape);
}

function bytesOf(call: Invocation): Buffer {
  const encoded = call.string(0).replace(/[\r\n]/g, "");
  if (encoded.length % 4 !== 0 || !/^[A-Za-z\d+/]*={0,2}$/.test(encoded)) fail(`${call.node.name}() needs Base64`);
  return Buffer.from(encoded, "base64");
}

function base64decode(call: Invocation): string {
  const bytes = bytesOf(call);
  const text = bytes.toString();
  return bytes.equals(Buffer.from(text)) ? text : fail("base64decode() gives bytes that are not UTF-8");
}

function charsetOf(call: Invocation): BufferEncoding {
  const charset = CHARSETS.get(call.string(1).toUpperCase());
  if (!charset) note(call.context, call.node, `${call.node.name}() is not evaluated for this encoding.`);
  return charset ?? undecided();
}

function textencodebase64(call: Invocation): string {
  const [text, charset] = [call.string(0), charsetOf(call)];
  const bytes = Buffer.from(text, charset);
  return bytes.toString(charset) === text ? bytes.toString("base64") : fail("the encoding cannot hold the text");
}

function textdecodebase64(call: Invocation): string {
  const [bytes, charset] = [bytesOf(call), charsetOf(call)];
  const text = bytes.toString(charset);
  const isSound = bytes.equals(Buffer.from(text, charset)) && !/[\p{Surrogate}\uFFFD]/u.test(text);
  return isSound ? text : fail("the bytes are not text in that encoding");
}

function urlencode(text: string): string {
  const escape = (byte: number): string => `%${byte.toString(16).toUpperCase().padStart(2, "0")}`;
  return text.replace(/[^\w.~ -]+/g, (run) => Array.from(Buffer.from(run), escape).join("")).replaceAll(" ", "+");
}
