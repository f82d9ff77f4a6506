import { checkNesting, checkTokenCount } from "../problem";
import type { Range } from "../source";
import type { Token, TokenType } from "./tokens";

/** What is open at a point in the text. It decides what a line break or a brace means there. */
export interface Frame {
  kind: "body" | "object" | "list" | "sequence" | "quoted" | "heredoc" | "file";
  readonly opener: Token;
  /** A template's own text and sequence marks, without those of the templates inside it. */
  readonly pieces: Token[];
  /** With `tallest`, a bound on the height of the tree for the current item: `1+1+1` nests without brackets. */
  operators: number;
  tallest: number;
  /** The same bound for the frame's items so far. */
  height: number;
}

export class LexerState {
  readonly tokens: Token[] = [];
  readonly comments: Range[] = [];
  private readonly outer: Frame[] = [];
  previous: Token;
  frame: Frame;

  constructor(
    readonly text: string,
    public offset: number,
    kind: Frame["kind"],
  ) {
    this.previous = { type: "newline", start: offset, end: offset, value: undefined };
    this.frame = newFrame(kind, this.previous);
  }

  get isOutermost(): boolean {
    return this.outer.length === 0;
  }

  emit(type: TokenType, end: number, value?: string): Token {
    const token = { type, start: this.offset, end, value };
    checkTokenCount(this.tokens.push(token), "block", token);
    this.offset = end;
    return (this.previous = token);
  }

  open(kind: Frame["kind"], opener: Token): void {
    this.outer.push(this.frame);
    this.frame = newFrame(kind, opener);
    checkNesting(this.outer.length, opener);
  }

  close(): void {
    this.endItem();
    const { height } = this.frame;
    this.frame = this.outer.pop() ?? this.frame;
    this.frame.tallest = Math.max(this.frame.tallest, height + 1);
  }

  countOperator(at: Range): void {
    checkNesting(this.outer.length + this.frame.tallest + ++this.frame.operators, at);
  }

  endItem(): void {
    const { frame } = this;
    frame.height = Math.max(frame.height, frame.tallest + frame.operators);
    frame.tallest = frame.operators = 0;
  }
}

function newFrame(kind: Frame["kind"], opener: Token): Frame {
  return { kind, opener, pieces: [], operators: 0, tallest: 0, height: 0 };
}
