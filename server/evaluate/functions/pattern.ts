import { undecided } from "../expression/failure";

// Go matches in linear time and JavaScript backtracks. So only patterns that mean the same in both are translated,
// and only those whose backtracking has a bound. For all others the result is unknown.

export interface Pattern {
  readonly source: string;
  readonly flags: string;
  /** Of each capturing group, in order; undefined for one with no name. */
  readonly names: readonly (string | undefined)[];
  /** At most how many steps it takes to find all matches in a text of this length. */
  cost(length: number): number;
}

/** Part of a pattern: its paths that alternatives and `?` open, and its repeats, which may each take any length. */
interface Fragment {
  readonly source: string;
  readonly paths: number;
  readonly repeats: number;
  readonly mayBeEmpty: boolean;
}

const LONGEST_PATTERN = 1_000;
const SPACE = "\\t\\n\\f\\r ";
const CLASSES: Readonly<Record<string, string>> = {
  "\\s": SPACE,
  "[:space:]": `${SPACE}\\v`,
  "[:alpha:]": "A-Za-z",
  "[:alnum:]": "A-Za-z0-9",
  "[:digit:]": "0-9",
  "[:lower:]": "a-z",
  "[:upper:]": "A-Z",
  "[:xdigit:]": "0-9A-Fa-f",
  "[:word:]": "\\w",
};

export function translatePattern(text: string): Pattern {
  if (text.length > LONGEST_PATTERN) undecided();
  const flags = /^\(\?([ims]+)\)/.exec(text);
  const reader = new PatternReader(text.slice(flags?.[0].length), flags?.[1] ?? "");
  const { source, paths, repeats } = reader.whole();
  const freeStart = source.startsWith("^") && !source.includes("|") ? 0 : 1;
  return {
    source,
    flags: flags?.[1]?.includes("i") ? "giu" : "gu",
    names: reader.names,
    cost: (length) => paths * placements(repeats + freeStart, length) * Math.max(text.length, 1),
  };
}

/** In how many ways so many boundaries can lie, in order, in a text. */
function placements(boundaries: number, length: number): number {
  return boundaries === 0 ? 1 : (placements(boundaries - 1, length) * (length + boundaries)) / boundaries;
}

class PatternReader {
  readonly names: (string | undefined)[] = [];

  constructor(
    private rest: string,
    private readonly flags: string,
  ) {}

  whole(): Fragment {
    const fragment = this.alternatives();
    return this.rest === "" ? fragment : undecided();
  }

  private take(token: RegExp): RegExpExecArray | undefined {
    const match = token.exec(this.rest) ?? undefined;
    this.rest = this.rest.slice(match?.[0].length);
    return match;
  }

  private alternatives(): Fragment {
    const left = this.sequence();
    if (!this.take(/^\|/)) return left;
    const right = this.alternatives();
    return {
      source: `${left.source}|${right.source}`,
      paths: left.paths + right.paths,
      repeats: Math.max(left.repeats, right.repeats),
      mayBeEmpty: left.mayBeEmpty || right.mayBeEmpty,
    };
  }

  private sequence(): Fragment {
    let all = simple("", true);
    while (!/^($|[|)])/.test(this.rest)) {
      const next = this.quantified(this.atom());
      all = {
        source: all.source + next.source,
        paths: all.paths * next.paths,
        repeats: all.repeats + next.repeats,
        mayBeEmpty: all.mayBeEmpty && next.mayBeEmpty,
      };
    }
    return all;
  }

  private quantified(atom: Fragment): Fragment {
    const match = this.take(/^(?:([*+?])|\{(0|[1-9]\d?)(,(0|[1-9]\d?)?)?\})\??/);
    if (!match) return atom;
    const [quantifier, symbol, least = symbol === "+" ? 1 : 0, comma, most = comma ? Infinity : least] = match;
    const [low, high] = [Number(least), symbol ? (symbol === "?" ? 1 : Infinity) : Number(most)];
    const isPlain = atom.paths === 1 && atom.repeats === 0;
    // The two differ on a repeat that matches nothing, and on what a group keeps from an earlier round.
    const differs = atom.mayBeEmpty || (high > 1 && !isPlain && atom.source.slice(1).includes("("));
    if (differs || low > high || (high === Infinity && !isPlain) || /\{\d.*\{\d/.test(atom.source + quantifier)) {
      undecided();
    }
    return {
      source: atom.source + quantifier,
      paths: high === Infinity ? 1 : atom.paths ** high * (high - low + 1),
      repeats: high === Infinity ? 1 : atom.repeats * high,
      mayBeEmpty: low === 0,
    };
  }

  private atom(): Fragment {
    const group = this.take(/^\((?:(\?:)|\?P?<(\w+)>|(?!\?))/);
    if (group) {
      if (!group[1]) this.names.push(group[2]);
      const inner = this.alternatives();
      return this.take(/^\)/) ? { ...inner, source: `(${group[1] ?? ""}${inner.source})` } : undecided();
    }
    const set = this.take(/^\[(\^?)((?:\[:\w+:\]|\\.|[^\]\\[])+)\]/u);
    if (set) return simple(`[${set[1] ?? ""}${(set[2] ?? "").replace(/\[:\w+:\]|\\./gu, inClass)}]`);
    const [token] = this.take(/^(?:\\.|[^*+?{([\\])/u) ?? undecided();
    return this.special(token) ?? simple(/^[\\\]}]/.test(token) ? `[${inClass(token)}]` : token);
  }

  private special(token: string): Fragment | undefined {
    const isMultiline = this.flags.includes("m");
    if (token === ".") return simple(this.flags.includes("s") ? "[^]" : "[^\\n]");
    if (token === "\\S") return simple(`[^${SPACE}]`);
    if (token === "^" || token === "\\A") return simple(isMultiline && token === "^" ? "(?<![^\\n])" : "^", true);
    if (token === "$" || token === "\\z") return simple(isMultiline && token === "$" ? "(?![^\\n])" : "$", true);
    return token === "\\b" ? simple(token, true) : undefined;
  }
}

function simple(source: string, mayBeEmpty = false): Fragment {
  return { source, paths: 1, repeats: 0, mayBeEmpty };
}

function inClass(token: string): string {
  if (/^\\[dDwWnrtfv]$/.test(token)) return token;
  const punctuation = /^\\?([ -/:-@[-`{-~])$/.exec(token)?.[1];
  return punctuation ? `\\x${punctuation.charCodeAt(0).toString(16)}` : (CLASSES[token] ?? undecided());
}
