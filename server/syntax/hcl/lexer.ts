import { once } from "../../common/memo";
import { fail } from "../problem";
import type { Range } from "../source";
import { closeSequence, lexTemplate, openHeredoc } from "./lexer-templates";
import { LexerState, type Frame } from "./lexer-state";
import { endsOperand, matchEnd, WORD, type Bracket, type Punctuation, type Token, type TokenType } from "./tokens";

export interface Lexed {
  /** The last one is `end`. */
  readonly tokens: readonly Token[];
  readonly comments: readonly Range[];
}

const anyName = once(() => new RegExp(WORD, "uy"));
const functionName = once(() => new RegExp(String.raw`${WORD}(?:[ \t]*::[ \t]*${WORD})+`, "uy"));
const ASCII_NAME = /[A-Za-z_][\w-]*(?![\w\u0080-\uffff-]|[ \t]*::)/y;
const NUMBER = /\d+(?:\.\d+|\.?[eE][-+]?\d+)*/y;
const PUNCTUATION = /\.\.\.|=>|[=!<>]=|&&|\|\||[-+*/%<>!?:=,.]/y;
const LINE_COMMENT = /(?:#|\/\/)[^\n]*?(?=\r?\n|$)/y;
const CLOSERS: Partial<Record<TokenType, string>> = { "(": ")", "[": "]", "{": "}" };

/** The top-level block or argument at an offset, up to the line break that ends it. */
export function lexItem(text: string, offset: number): Lexed {
  return lex(new LexerState(text, offset, "body"));
}

export function lexExpression(text: string): Lexed {
  return lex(new LexerState(text, 0, "list"));
}

export function lexTemplateFile(text: string): Lexed {
  const state = new LexerState(text, 0, "list");
  state.open("file", state.emit("template", 0));
  return lex(state);
}

/** Where the comment at an offset ends; the offset itself if no whole comment is there. */
export function commentEnd(text: string, offset: number): number {
  if (!text.startsWith("/*", offset)) return matchEnd(LINE_COMMENT, text, offset);
  const closer = text.indexOf("*/", offset + 2);
  return closer < 0 ? offset : closer + 2;
}

function lex(state: LexerState): Lexed {
  const { text } = state;
  for (;;) {
    const { kind, opener } = state.frame;
    if (kind === "quoted" || kind === "heredoc" || kind === "file") {
      lexTemplate(state);
      continue;
    }
    while (isSpace(text, state.offset)) state.offset++;
    if (state.isOutermost && (state.offset === text.length || (kind === "body" && text[state.offset] === "\n"))) break;
    if (state.offset === text.length) failUnclosed(text, opener);
    lexCode(state);
  }
  state.emit("end", state.offset);
  return state;
}

function isSpace(text: string, offset: number): boolean {
  const character = text[offset];
  return character === " " || character === "\t" || (character === "\r" && text[offset + 1] === "\n");
}

function lexCode(state: LexerState): void {
  const { text, offset } = state;
  const character = text[offset];
  const next = text[offset + 1];
  const isInSequence = state.frame.kind === "sequence";
  if (character === "\n") lexLineBreak(state);
  else if (character === '"') state.open("quoted", state.emit("template", offset + 1));
  else if (isInSequence && character === "}") closeSequence(state, offset + 1);
  else if (isInSequence && character === "~" && next === "}") closeSequence(state, offset + 2);
  else if (character === "(" || character === "[" || character === "{") openBracket(state, character);
  else if (character === ")" || character === "]" || character === "}") closeBracket(state, character);
  else if (character === "<" && next === "<") openHeredoc(state);
  else if (character === "#" || (character === "/" && (next === "/" || next === "*"))) lexComment(state);
  else lexWordOrSymbol(state);
}

function lexWordOrSymbol(state: LexerState): void {
  const { text, offset } = state;
  let end: number;
  if ((end = matchEnd(ASCII_NAME, text, offset)) > offset) lexName(state, end);
  else if ((end = matchEnd(PUNCTUATION, text, offset)) > offset) lexPunctuation(state, end);
  else if ((end = matchEnd(NUMBER, text, offset)) > offset) state.emit("number", end);
  else if ((end = matchEnd(functionName(), text, offset)) > offset) state.emit("function-name", end);
  else if ((end = matchEnd(anyName(), text, offset)) > offset) lexName(state, end);
  else failAtCharacter(text, offset);
}

function lexName(state: LexerState, end: number): void {
  const { text, offset, frame, previous } = state;
  // Line breaks mean nothing in a `for` expression, even between braces.
  if (previous.type === "{" && frame.kind === "object" && text.slice(offset, end) === "for") frame.kind = "list";
  state.emit("name", end);
}

function lexPunctuation(state: LexerState, end: number): void {
  const token = state.emit(state.text.slice(state.offset, end) as Punctuation, end);
  if (token.type === ",") state.endItem();
  else if (token.type !== "=" && token.type !== ":") state.countOperator(token);
}

function lexLineBreak(state: LexerState): void {
  const { kind } = state.frame;
  const { type } = state.previous;
  if (type !== "newline" && (kind === "body" || (kind === "object" && type !== "{" && type !== ","))) {
    state.emit("newline", state.offset + 1);
    state.endItem();
  } else state.offset++;
}

function lexComment(state: LexerState): void {
  const start = state.offset;
  const end = commentEnd(state.text, start);
  if (end === start) fail({ start, end: start + 2 }, "This comment is not closed with `*/`.");
  state.comments.push({ start, end });
  state.offset = end;
}

function openBracket(state: LexerState, bracket: Bracket): void {
  const followsOperand = endsOperand(state.previous.type);
  const opener = state.emit(bracket, state.offset + 1);
  if (bracket === "[" && followsOperand) state.countOperator(opener);
  const brace: Frame["kind"] = state.frame.kind === "body" && followsOperand ? "body" : "object";
  state.open(bracket === "{" ? brace : "list", opener);
}

function closeBracket(state: LexerState, bracket: Bracket): void {
  const { text, frame, offset } = state;
  const closer = state.emit(bracket, offset + 1);
  if (CLOSERS[frame.opener.type] === bracket) state.close();
  else if (state.isOutermost || frame.kind === "body") fail(closer, `This \`${bracket}\` closes nothing.`);
  else failUnclosed(text, frame.opener);
}

function failUnclosed(text: string, opener: Token): never {
  const closer = CLOSERS[opener.type] ?? "}";
  return fail(opener, `This \`${text.slice(opener.start, opener.end)}\` is not closed with \`${closer}\`.`);
}

function failAtCharacter(text: string, start: number): never {
  const code = text.codePointAt(start) ?? 0;
  const character = String.fromCodePoint(code);
  const range = { start, end: start + character.length };
  if (/['‘’“”`]/.test(character)) fail(range, 'Strings are written in straight double quotes (").');
  const name = /[!-~]/.test(character) ? `\`${character}\`` : `U+${code.toString(16).toUpperCase().padStart(4, "0")}`;
  return fail(range, `The character ${name} is not valid here.`);
}
