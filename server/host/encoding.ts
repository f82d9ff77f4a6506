import { isUtf8 } from "node:buffer";
import type { Unreadable } from "../evaluate/files";

/** `bytes` is any older encoding, read one character a byte, so that a comment in it survives a fix. */
export type Encoding = "utf-8" | "utf-8-bom" | "utf-16le" | "utf-16be" | "bytes";

export interface DecodedText {
  /** Without the byte order mark. */
  readonly text: string;
  readonly encoding: Encoding;
}

const BYTE_ORDER_MARK = "\uFEFF";

export function decodeText(bytes: Uint8Array): DecodedText | Unreadable {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const mark = buffer.toString("hex", 0, 4);
  if (mark === "fffe0000" || mark === "0000feff") return refusal("is encoded as UTF-32");
  if (mark.startsWith("fffe") || mark.startsWith("feff")) {
    if (buffer.length % 2 === 1) return refusal("is encoded as UTF-16 and ends within a character");
    return mark.startsWith("fffe")
      ? { text: buffer.toString("utf16le", 2), encoding: "utf-16le" }
      : { text: Buffer.from(buffer).swap16().toString("utf16le", 2), encoding: "utf-16be" };
  }
  if (buffer.includes(0)) return refusal("holds zero bytes, so it is binary, or UTF-16 with no byte order mark");
  if (!mark.startsWith("efbbbf")) {
    return isUtf8(buffer)
      ? { text: buffer.toString("utf8"), encoding: "utf-8" }
      : { text: buffer.toString("latin1"), encoding: "bytes" };
  }
  return isUtf8(buffer)
    ? { text: buffer.toString("utf8", 3), encoding: "utf-8-bom" }
    : refusal("starts with UTF-8's byte order mark but is not valid UTF-8");
}

/** The inverse of `decodeText`, or `undefined` when the encoding cannot hold the text. */
export function encodeText({ text, encoding }: DecodedText): Uint8Array | undefined {
  switch (encoding) {
    case "utf-8":
      return Buffer.from(text);
    case "utf-8-bom":
      return Buffer.from(BYTE_ORDER_MARK + text);
    case "utf-16le":
      return Buffer.from(BYTE_ORDER_MARK + text, "utf16le");
    case "utf-16be":
      return Buffer.from(BYTE_ORDER_MARK + text, "utf16le").swap16();
    case "bytes":
      return /[\u0100-\uffff]/.test(text) ? undefined : Buffer.from(text, "latin1");
  }
}

export function withoutByteOrderMark(text: string): string {
  return text.startsWith(BYTE_ORDER_MARK) ? text.slice(1) : text;
}

function refusal(reason: string): Unreadable {
  return { unreadable: "encoding", why: `${reason}; save it as UTF-8` };
}
