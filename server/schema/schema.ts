import { groupBy } from "../common/collections";
import { memoised, memoisedWeakly } from "../common/memo";
import { EACH, type Shape } from "../facts/schemas/format";
import { factsAt, factsEver, releasesWith, type TableData } from "../facts/table";

/** What a value may be at one path, in one release of whatever reads it. */
export class Schema {
  private readonly children = new Map<string, Schema>();

  private constructor(
    readonly shape: Shape,
    private readonly shared: (heading: string) => Schema | undefined,
  ) {}

  /** With no release, a schema that takes whatever any release does. */
  static of(table: TableData, heading: string, release?: string): Schema | undefined {
    return Schema.readers(table)(release ?? "")(heading);
  }

  /** The keys that it names. */
  get keys(): string[] {
    return [...this.children.keys()].filter((key) => key !== EACH);
  }

  /** The schema of a map's key, or with `EACH` that of a list's items. */
  get(key: string): Schema | undefined {
    // Where a list or a map will do, `EACH` is for the list's items alone.
    const child = this.children.get(key) ?? (this.shape.types?.includes("list") ? undefined : this.children.get(EACH));
    return child?.shape.is === undefined ? child : this.shared(child.shape.is);
  }

  requires(key: string): boolean {
    return this.children.get(key)?.shape.required === true;
  }

  private static readonly readers = memoisedWeakly((table: TableData) =>
    memoised((release) => {
      const read: (heading: string) => Schema | undefined = memoised((heading) =>
        Schema.tree(release === "" ? shapesEver(table, heading) : shapesAt(table, heading, release), read),
      );
      return read;
    }),
  );

  private static tree(shapes: ReadonlyMap<string, Shape>, shared: Schema["shared"]): Schema | undefined {
    const nodes = new Map(Array.from(shapes, ([path, shape]) => [path, new Schema(shape, shared)]));
    for (const [path, node] of nodes) {
      const dot = path.lastIndexOf(".");
      if (path !== "") nodes.get(path.slice(0, Math.max(dot, 0)))?.children.set(path.slice(dot + 1), node);
    }
    return nodes.get("");
  }
}

/** The releases that have this heading, in ascending order. */
export function releasesDescribing(table: TableData, heading: string): readonly string[] {
  return releasesWith(table, heading, "");
}

function shapesAt(table: TableData, heading: string, release: string): ReadonlyMap<string, Shape> {
  return factsAt(table, heading, release) as ReadonlyMap<string, Shape>;
}

function shapesEver(table: TableData, heading: string): ReadonlyMap<string, Shape> {
  const last = shapesAt(table, heading, releasesDescribing(table, heading).at(-1) ?? "");
  return new Map(
    Array.from(
      groupBy(factsEver(table, heading), ([path]) => path),
      ([path, forms]) => [
        path,
        loosest(
          forms.map(([, shape]) => shape as Shape),
          last.get(path),
        ),
      ],
    ),
  );
}

function loosest(forms: readonly Shape[], last: Shape | undefined): Shape {
  const union = <T>(part: (form: Shape) => readonly T[] | undefined): T[] | undefined =>
    forms.every(part) ? [...new Set(forms.flatMap((form) => part(form) ?? []))] : undefined;
  const common = <Key extends keyof Shape>(key: Key): Shape[Key] | undefined =>
    forms.every((form) => form[key] === forms[0]?.[key]) ? forms[0]?.[key] : undefined;
  return {
    types: union(({ types }) => types),
    values: union(({ values }) => values),
    required: last && common("required"),
    closed: common("closed"),
    min: common("min"),
    max: common("max"),
    is: last?.is ?? common("is"),
  };
}
