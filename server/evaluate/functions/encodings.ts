import { derived } from "../build";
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
  urlencode: takes(1, (call) => urlencode(call.string(0))),
};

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

function base64decode(call: Invocation): string {
  const encoded = call.string(0).replace(/[\r\n]/g, "");
  if (encoded.length % 4 !== 0 || !/^[A-Za-z\d+/]*={0,2}$/.test(encoded)) fail("base64decode() needs Base64");
  const bytes = Buffer.from(encoded, "base64");
  const text = bytes.toString();
  return bytes.equals(Buffer.from(text)) ? text : fail("base64decode() gives bytes that are not UTF-8");
}

function urlencode(text: string): string {
  const escape = (byte: number): string => `%${byte.toString(16).toUpperCase().padStart(2, "0")}`;
  return text.replace(/[^\w.~ -]+/g, (run) => Array.from(Buffer.from(run), escape).join("")).replaceAll(" ", "+");
}
