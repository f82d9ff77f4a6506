import { lineEnd } from "../text";

/** A line as `terraform fmt` sees it: a heredoc or a block comment does not end one. */
export interface Line {
  readonly start: number;
  /** Where its first token starts. Missing on an empty line. */
  content?: number;
  /** The innermost line whose brackets are still open after this one's own closing brackets. */
  parent?: Line;
  depth: number;
  /** Its first `=`. */
  equals?: number;
  /** Whether the value after that `=` ends on the line. Only such lines are aligned with each other. */
  isAssignment: boolean;
  /** A line comment that follows other tokens. */
  comment?: number;
}

const TOKEN = /\r?\n|(?:#|\/\/)[^\r\n]*|\/\*[^]*?(?:\*\/|$)|<<-?[^\s<]+\r?\n|[=!<>]=|=>|[\w.-]+|\S/g;
const QUOTED_STOP = /\\.|\$\$\{|%%\{|[$%]\{|["\n]/g;
const HEREDOC_STOP = /\$\$\{|%%\{|[$%]\{|\n/g;

export function scanLines(text: string): Line[] {
  const lines: Line[] = [];
  const open: { line: Line; brackets: number }[] = [];
  let line: Line = { start: 0, depth: 0, isAssignment: false };
  let [brackets, bracketsAtEquals] = [0, 0];

  const finishLine = (next: number): void => {
    line.isAssignment = line.equals !== undefined && brackets === bracketsAtEquals;
    for (let innermost = open.at(-1); innermost && brackets < 0; innermost = open.at(-1)) {
      const closed = Math.min(innermost.brackets, -brackets);
      brackets += closed;
      if ((innermost.brackets -= closed) === 0) open.pop();
    }
    [line.parent, line.depth] = [open.at(-1)?.line, open.length];
    if (brackets > 0) open.push({ line, brackets });
    lines.push(line);
    [line, brackets] = [{ start: next, depth: 0, isAssignment: false }, 0];
  };

  for (const [token, offset] of tokensOf(text)) {
    if (token === "\n" || token === "\r\n") {
      finishLine(offset + token.length);
      continue;
    }
    if (line.content === undefined) line.content = offset;
    else if (token.startsWith("#") || token.startsWith("//")) line.comment = offset;
    else if (token === "=" && line.equals === undefined) [line.equals, bracketsAtEquals] = [offset, brackets];
    if ("{[(".includes(token)) brackets++;
    else if ("}])".includes(token)) brackets--;
  }
  finishLine(text.length);
  return lines;
}

/** The tokens outside the text of templates. An interpolation's braces count as any others do. */
export function* tokensOf(text: string): Generator<[token: string, offset: number, isOfTemplate: boolean]> {
  // For each open brace, how the template that it interrupts will end, if it interrupts one.
  const braces: (string | undefined)[] = [];
  for (let found = find(TOKEN, text, 0); found;) {
    const [token] = found;
    yield [token, found.index, token === "}" && braces.at(-1) !== undefined];
    let offset = found.index + token.length;
    if (token === "{") braces.push(undefined);
    const closer = token === "}" ? braces.pop() : token === '"' ? token : /^<<-?(\S+)/.exec(token)?.[1];
    if (closer !== undefined) {
      const stop = closer === '"' ? endOfQuoted(text, offset) : endOfHeredoc(text, offset - 1, closer);
      offset = stop.offset;
      if (stop.interpolates) {
        braces.push(closer);
        yield ["{", offset - 1, true];
      }
    }
    found = find(TOKEN, text, offset);
  }
}

interface Stop {
  readonly offset: number;
  readonly interpolates: boolean;
}

function endOfQuoted(text: string, from: number): Stop {
  for (let found = find(QUOTED_STOP, text, from); found; found = QUOTED_STOP.exec(text)) {
    const [stop] = found;
    if (stop === "\n") return { offset: found.index, interpolates: false };
    if (stop === '"' || isOpener(stop)) return { offset: found.index + stop.length, interpolates: stop !== '"' };
  }
  return { offset: text.length, interpolates: false };
}

function endOfHeredoc(text: string, from: number, marker: string): Stop {
  for (let found = find(HEREDOC_STOP, text, from); found; found = HEREDOC_STOP.exec(text)) {
    const offset = found.index + found[0].length;
    if (isOpener(found[0])) return { offset, interpolates: true };
    if (found[0] !== "\n") continue;
    const end = lineEnd(text, offset);
    if (text.slice(offset, end).trim() === marker) return { offset: end, interpolates: false };
  }
  return { offset: text.length, interpolates: false };
}

function isOpener(token: string): boolean {
  return token === "${" || token === "%{";
}

function find(pattern: RegExp, text: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(text);
}
