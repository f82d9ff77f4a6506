import type * as Yaml from "yaml";
import { allowInterruption } from "../../common/interruption";
import { once } from "../../common/memo";
import { checkNesting, checkTokenCount } from "../problem";
import type { Range } from "../source";

declare const require: (name: "yaml") => typeof Yaml;

/** Go's parser reads the dash of `[-f, -]` as text. The library's lexer does so only if it is shown a letter. */
const FLOW_DASH = /-(?=[,\]}])/g;
const DISGUISE = "Z";

/** Loaded on first use, so that a check with no YAML in it does not wait for the library. */
export const yaml = once(() => require("yaml"));

export interface Composed {
  readonly documents: readonly Yaml.Document.Parsed[];
  readonly comments: readonly Range[];
  /** Where a comment starts, or a tag or an anchor ends. The library demands a space there, and Go's parser does not. */
  readonly optionalSpaces: ReadonlySet<number>;
  /** The lexer gave up on a bracket or a quote, as it does at a line with too little indentation. */
  readonly isCutShort: boolean;
}

/** Runs the library's three stages by hand, to find comments and to stop before deep nesting overflows the stack. */
export function compose(text: string, lexer: Yaml.Lexer): Composed {
  const { CST, Composer, Parser } = yaml();
  const parser = new Parser();
  const tokens: Yaml.CST.Token[] = [];
  const comments: Range[] = [];
  const optionalSpaces = new Set<number>();
  let isCutShort = false;
  let previous = "";
  let count = 0;
  for (const disguised of lexer.lex(text.replace(FLOW_DASH, DISGUISE))) {
    const range = { start: parser.offset, end: parser.offset + disguised.length };
    const lexeme = disguised.includes(DISGUISE) ? text.slice(range.start, range.end) : disguised;
    const type = previous === CST.SCALAR ? "scalar" : CST.tokenType(lexeme);
    if (type === "comment") {
      comments.push(range);
      optionalSpaces.add(range.start);
    } else if (type === "tag" || type === "anchor") {
      optionalSpaces.add(range.end);
    } else if (type === "single-quoted-scalar" || type === "double-quoted-scalar") {
      isCutShort ||= lexeme.length === 1 || !lexeme.endsWith(lexeme.charAt(0));
    } else {
      isCutShort ||= type === "flow-error-end";
    }
    for (const token of parser.next(lexeme)) tokens.push(token);
    // The stack also holds the document and the scalar being read.
    checkNesting(parser.stack.length - 2, range);
    checkTokenCount(++count, "file", range);
    allowInterruption();
    previous = lexeme;
  }
  tokens.push(...parser.end());
  const composer = new Composer({ schema: "failsafe", resolveKnownTags: false, uniqueKeys: false, strict: false });
  return { documents: [...composer.compose(tokens, true, text.length)], comments, optionalSpaces, isCutShort };
}

export function strictLexer(): Yaml.Lexer {
  return new (yaml().Lexer)();
}

/**
 * Go's parser ignores indentation within brackets and quotes, where the YAML specification and the library demand it.
 * The library has no option for that, so a private field of its lexer is overridden, and three more are read.
 * The library's version is exact, and test/syntax/yaml/library.test.ts fails if an update changes them.
 */
export function lenientLexer(): Yaml.Lexer {
  let indentation = 0;
  return Object.defineProperty(strictLexer(), "indentNext", {
    get(this: { flowLevel: number; buffer: string; pos: number }) {
      const next = this.buffer[this.pos];
      return this.flowLevel > 0 || next === '"' || next === "'" ? 0 : indentation;
    },
    set(value: number) {
      indentation = value;
    },
  });
}
