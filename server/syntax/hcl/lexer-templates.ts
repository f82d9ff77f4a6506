import { once } from "../../common/memo";
import { checkNesting, fail } from "../problem";
import type { LexerState } from "./lexer-state";
import { trimTemplate } from "./template-space";
import { matchEnd, WORD, type Token } from "./tokens";

const heredocOpener = once(() => new RegExp(String.raw`<<-?${WORD}(?=\r?\n)`, "uy"));
const QUOTED_TEXT = /[^"\\$%\r\n]+/y;
const LINE_TEXT = /[^$%\r\n]*(?:\r?\n)?/y;
const ESCAPE = /\\(?:[nrt"\\]|u[\da-fA-F]{4}|U[\da-fA-F]{8})/y;
const DIRECTIVE = /\s*(end)?(?:if|for)\b/y;
const CONTROLS: Partial<Record<string, string>> = { n: "\n", r: "\r", t: "\t" };

export function openHeredoc(state: LexerState): void {
  const { text, offset: start } = state;
  const end = matchEnd(heredocOpener(), text, start);
  if (end === start) fail({ start, end: start + 2 }, "Expected a marker such as `EOT` and a new line after `<<`.");
  state.open("heredoc", state.emit("template", end));
  state.offset = text.indexOf("\n", end) + 1;
}

export function closeSequence(state: LexerState, end: number): void {
  const closer = state.emit("sequence-end", end);
  state.close();
  state.frame.pieces.push(closer);
}

/** Reads one piece of the open template: some text, an escape, the start of a sequence, or the end. */
export function lexTemplate(state: LexerState): void {
  const closerEnd = findCloser(state);
  const character = state.text[state.offset];
  if (closerEnd !== undefined) closeTemplate(state, closerEnd);
  else if (character === "$" || character === "%") lexSign(state, character);
  else if (character === "\\" && state.frame.kind === "quoted") lexEscape(state);
  else lexText(state);
}

function lexSign(state: LexerState, sign: "$" | "%"): void {
  const { text, offset } = state;
  if (text.startsWith("{", offset + 1)) openSequence(state, `${sign}{`, offset + (text[offset + 2] === "~" ? 3 : 2));
  else if (text.startsWith(`${sign}{`, offset + 1)) addText(state, offset + 3, `${sign}{`);
  else addText(state, offset + 1);
}

function lexText(state: LexerState): void {
  const { text, offset, frame } = state;
  const end = matchEnd(frame.kind === "quoted" ? QUOTED_TEXT : LINE_TEXT, text, offset);
  if (end > offset) addText(state, end);
  else if (frame.kind === "quoted") fail({ start: frame.opener.start, end }, "This string is not closed on its line.");
  else if (end < text.length) fail({ start: end, end: end + 1 }, "A carriage return must be followed by a line feed.");
  else fail(frame.opener, `This heredoc is not closed by a whole line that holds only \`${markerOf(state)}\`.`);
}

function markerOf({ text, frame: { opener } }: LexerState): string {
  return text.slice(opener.start + (text[opener.start + 2] === "-" ? 3 : 2), opener.end);
}

/** Where the open template's closing mark ends, if it comes next. A heredoc's indentation is passed over. */
function findCloser(state: LexerState): number | undefined {
  const { text, offset, frame } = state;
  if (frame.kind === "quoted") return text[offset] === '"' ? offset + 1 : undefined;
  if (frame.kind === "file") return offset === text.length ? offset : undefined;
  if (text[offset - 1] !== "\n") return undefined;
  const line = text.slice(offset, Math.max(offset, text.indexOf("\n", offset)));
  if (line.trim() !== markerOf(state)) return undefined;
  state.offset += line.length - line.trimStart().length;
  return offset + line.trimEnd().length;
}

function closeTemplate(state: LexerState, end: number): void {
  const { opener, pieces, kind } = state.frame;
  trimTemplate(state.text, pieces, kind === "heredoc" && state.text[opener.start + 2] === "-");
  state.emit("template-end", end);
  state.close();
}

function openSequence(state: LexerState, type: "${" | "%{", end: number): void {
  const { frame } = state;
  const opener = state.emit(type, end);
  frame.pieces.push(opener);
  if (type === "%{") countDirective(state, opener);
  state.open("sequence", opener);
}

function countDirective({ text, frame }: LexerState, opener: Token): void {
  DIRECTIVE.lastIndex = opener.end;
  const directive = DIRECTIVE.exec(text);
  if (directive) frame.operators = Math.max(0, frame.operators + (directive[1] ? -1 : 1));
  frame.height = Math.max(frame.height, frame.tallest + frame.operators);
  checkNesting(frame.height, opener);
}

function lexEscape(state: LexerState): void {
  const { text, offset: start } = state;
  const end = matchEnd(ESCAPE, text, start);
  const letter = text.charAt(start + 1);
  const code = Number.parseInt(text.slice(start + 2, end), 16);
  const range = { start, end: Math.max(end, Math.min(start + 2, text.length)) };
  if (end === start + 2) addText(state, end, CONTROLS[letter] ?? letter);
  else if (code < 0xd800 || (code > 0xdfff && code <= 0x10ffff)) addText(state, end, String.fromCodePoint(code));
  else fail(range, "This is not a valid escape. Write `\\\\` for a backslash.");
}

/** Verbatim text grows to the end of its line, which is the unit that white space is trimmed by. */
function addText(state: LexerState, end: number, value?: string): void {
  const { previous, text } = state;
  const continuesLine = previous.type === "text" && text[previous.end - 1] !== "\n";
  if (continuesLine && value === undefined && previous.value === undefined) previous.end = state.offset = end;
  else state.frame.pieces.push(state.emit("text", end, value));
}
