import { actionsOf, stringOf, type Term } from "./actions";

export interface ValueUses {
  /** Dotted paths below `.Values` that some template names. */
  readonly read: ReadonlySet<string>;
  /** Those whose every key is used, whatever it is called. */
  readonly whole: ReadonlySet<string>;
}

/** The dotted paths from the root context, such as ".Values.image", that an expression may stand for. */
type Paths = readonly string[];

interface Scope {
  dot: Paths;
  readonly variables: Map<string, Paths>;
}

const takeWholeMaps = /^(mustT|t)o(Yaml|YamlPretty|Json|PrettyJson|RawJson|Toml)$|^(keys|values|dict|list)$/;
const passArgumentsOn = /^(default|required|coalesce|ternary|and|or|deepCopy|merge|mergeOverwrite|omit|pick)$/;

/** Follows `.Values` through a chart's templates without rendering them. */
export function valueUses(templates: readonly string[]): ValueUses {
  const files = templates.map(actionsOf);
  const reader = new TemplateReader(new Map(files.flatMap(definitionsIn)));
  for (const actions of files) reader.run(actions, [""]);
  return { read: belowValues(reader.read), whole: belowValues(reader.whole) };
}

/** A second `.Values`, inside a `with`, is the chart's own mistake and names no key. */
function belowValues(paths: ReadonlySet<string>): Set<string> {
  return new Set([...paths].flatMap((path) => /^\.Values\.(?!.*\bValues\b)(.+)/.exec(path)?.[1] ?? []));
}

function definitionsIn(actions: readonly Term[][]): [name: string, body: Term[][]][] {
  const starts = actions.flatMap(([keyword], index) => (keyword === "define" ? [index] : []));
  return starts.map((start, nth) => [stringOf(actions[start]?.[1]) ?? "", actions.slice(start + 1, starts[nth + 1])]);
}

class TemplateReader {
  readonly read = new Set<string>();
  readonly whole = new Set<string>();
  private readonly running = new Set<string>();

  constructor(private readonly definitions: ReadonlyMap<string, readonly Term[][]>) {}

  run(actions: readonly Term[][], context: Paths): void {
    const scopes: Scope[] = [{ dot: context, variables: new Map([["$", context]]) }];
    for (const terms of actions) {
      const scope = scopes.at(-1);
      if (!scope) return;
      const [keyword, ...rest] = terms;
      if (keyword === "end") {
        scopes.pop();
      } else if (keyword === "else") {
        scope.dot = scopes.at(-2)?.dot ?? [];
        if (rest.length > 0) this.enter(rest, scope);
      } else if (keyword === "if" || keyword === "with" || keyword === "range" || keyword === "define") {
        const inner = { dot: scope.dot, variables: new Map(scope.variables) };
        scopes.push(inner);
        this.enter(terms, inner);
      } else {
        this.assign(terms, scope, this.pipeline(terms, scope));
      }
    }
  }

  private enter([keyword, ...terms]: readonly Term[], scope: Scope): void {
    const paths = this.pipeline(terms, scope);
    if (keyword === "range") this.useWhole(paths);
    else this.assign(terms, scope, paths);
    if (keyword !== "if") scope.dot = keyword === "with" ? paths : [];
  }

  private assign([name, operator]: readonly Term[], { variables }: Scope, paths: Paths): void {
    if (typeof name !== "string" || !isAssignment(operator)) return;
    variables.set(name, [...(variables.get(name) ?? []), ...paths]);
  }

  private pipeline(terms: readonly Term[], scope: Scope): Paths {
    const commands: Term[][] = [[]];
    for (const term of terms.slice(terms.findIndex(isAssignment) + 1)) {
      if (term === "|") commands.push([]);
      else commands.at(-1)?.push(term);
    }
    return commands.reduce<Paths>((piped, command) => this.command(command, piped, scope), []);
  }

  private command([head = "", ...terms]: readonly Term[], piped: Paths, scope: Scope): Paths {
    if (typeof head !== "string" || !/^\w/.test(head)) return this.operand(head, scope);
    const paths = [...terms.flatMap((term) => this.operand(term, scope)), ...piped];
    if (head === "index" || head === "get" || head === "hasKey") return this.descend(paths, terms.slice(1));
    if (head === "dig") return this.descend(paths, terms.slice(0, piped.length > 0 ? -1 : -2));
    if (head === "include" || head === "template") this.include(stringOf(terms[0]) ?? "", paths);
    if (takeWholeMaps.test(head)) this.useWhole(paths);
    return passArgumentsOn.test(head) ? paths : [];
  }

  private operand(term: Term, scope: Scope): Paths {
    if (typeof term !== "string") return this.pipeline(term, scope);
    const [start = "", ...fields] = term.split(".");
    const paths = start === "" ? scope.dot : (scope.variables.get(start) ?? []);
    return fields.filter(Boolean).reduce((parents, field) => this.field(parents, field), paths);
  }

  private descend(paths: Paths, keys: readonly Term[]): Paths {
    return keys.reduce<Paths>((parents, term) => {
      const key = stringOf(term);
      if (key !== undefined) return this.field(parents, key);
      this.useWhole(parents);
      return [];
    }, paths);
  }

  private field(parents: Paths, name: string): Paths {
    const paths = parents.map((parent) => `${parent}.${name}`);
    for (const path of paths) this.read.add(path);
    return paths;
  }

  private useWhole(paths: Paths): void {
    for (const path of paths) this.whole.add(path);
  }

  private include(name: string, context: Paths): void {
    if (this.running.has(name)) return;
    this.running.add(name);
    this.run(this.definitions.get(name) ?? [], context);
    this.running.delete(name);
  }
}

function isAssignment(term: Term | undefined): boolean {
  return term === ":=" || term === "=";
}
