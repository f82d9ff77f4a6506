import { once } from "../../common/memo";
import { attempt, type Attempt } from "../problem";
import type { Range } from "../source";
import { lexItem } from "./lexer";
import type { Attribute, Block, BrokenItem } from "./nodes";
import { readItem } from "./read-body";
import { Reader } from "./reader";
import { matchEnd, WORD } from "./tokens";

/** A top-level block or argument that parses. Its range runs to the end of its last line. */
export interface Item extends Range {
  readonly node: Attribute | Block;
  readonly comments: readonly Range[];
  readonly tokenCount: number;
}

const headerWordPattern = once(() => new RegExp(String.raw`[ \t]*(?:"([^"\n\\$%]*)"|(${WORD}))`, "uy"));
const itemStartPattern = once(
  () => new RegExp(String.raw`${WORD}(?:[ \t]*=(?![=>])|[ \t]*["{]|[ \t]+${WORD}(?:[ \t]+${WORD})?[ \t]*\{)`, "uy"),
);
const argumentStartPattern = once(() => new RegExp(String.raw`${WORD}[ \t]*=`, "uy"));
const TERRAFORM_BLOCK =
  /(?:resource|data|ephemeral|action|module|variable|output|provider|check)[ \t]+["\w]|(?:locals|terraform|moved|import|removed)[ \t]*\{/y;
const INDENTATION = /[ \t]*/y;

export function parseItem(text: string, start: number): Attempt<Item> {
  return attempt(() => {
    const { tokens, comments } = lexItem(text, start);
    const reader = new Reader(text, tokens);
    const node = readItem(reader);
    return { start, end: reader.expect("end", "a new line").end, node, comments, tokenCount: tokens.length };
  });
}

/** An item that does not parse is cut off by layout, since its brackets and quotes cannot be trusted. */
export function containDamage(text: string, start: number): Item | BrokenItem {
  const end = damageEnd(text, start);
  const { result, problem } = parseItem(text.slice(0, text.indexOf("\n", end) + 1 || text.length), start);
  return result ?? { start, end, header: headerAt(text, start), problem };
}

/** Finds the last line before another item starts at this one's indentation. Comments above that item are its own. */
function damageEnd(text: string, start: number): number {
  const indentation = start - (text.lastIndexOf("\n", start) + 1);
  let end = start;
  // A block's own lines can stand at the margin too, as those of a heredoc often do.
  const isBlock = !matches(argumentStartPattern(), text, start) && lineAt(text, start).includes("{");
  for (let line = start; line < text.length; line = text.indexOf("\n", line) + 1 || text.length) {
    const first = matchEnd(INDENTATION, text, line);
    const isOuter = line > start && first - line <= indentation;
    if (isOuter && matches(isBlock ? TERRAFORM_BLOCK : itemStartPattern(), text, first)) break;
    const content = lineAt(text, first);
    if (content !== "" && !(isOuter && /^(?:#|\/\/)/.test(content))) end = first + content.length;
  }
  return Math.max(end, start + 1);
}

function lineAt(text: string, start: number): string {
  return text.slice(start, text.indexOf("\n", start) + 1 || text.length).trimEnd();
}

function matches(pattern: RegExp, text: string, offset: number): boolean {
  return matchEnd(pattern, text, offset) > offset;
}

function headerAt(text: string, start: number): string[] {
  const header: string[] = [];
  headerWordPattern().lastIndex = start;
  for (let word = headerWordPattern().exec(text); word; word = headerWordPattern().exec(text))
    header.push(word[1] ?? word[2] ?? "");
  return header;
}
