import type { Json } from "../../common/json";
import type { Facts } from "../table";
import { nameOf } from "./values";

/** What a `values.schema.json` demands of one value. */
export interface Demands {
  readonly types?: readonly string[];
  readonly allowed?: readonly Json[];
  /** The only keys that it may have. */
  readonly keys?: readonly string[];
  readonly required?: readonly string[];
}

/** A schema, or a part of one. It leaves out what it cannot be sure of, such as the branches of `oneOf`. */
export interface ValuesSchema {
  readonly demands: Demands;
  /** The part for a key, or with `ANY` for a list's items. */
  below(key: string): ValuesSchema | undefined;
}

/** Stands for each item of a list, and for each key that a schema does not name. */
export const ANY = "*";

type JsonMap = Readonly<Record<string, Json>>;

/** A schema as its chart writes it. */
export class JsonSchema implements ValuesSchema {
  private readonly node: JsonMap;

  constructor(
    private readonly root: Json,
    node: Json = root,
  ) {
    this.node = resolved(root, node);
  }

  get keys(): string[] {
    return Object.keys(mapIn(this.node.properties));
  }

  get demands(): Demands {
    const { type, enum: allowed, additionalProperties, patternProperties, required } = this.node;
    return {
      types: type === undefined ? undefined : stringsIn(type),
      allowed: Array.isArray(allowed) ? (allowed as readonly Json[]) : undefined,
      keys: additionalProperties === false && !patternProperties ? this.keys.sort() : undefined,
      required: Array.isArray(required) ? stringsIn(required) : undefined,
    };
  }

  below(key: string): JsonSchema | undefined {
    const { properties, patternProperties, additionalProperties, items } = this.node;
    const named = mapIn(properties);
    if (Object.hasOwn(named, key)) return new JsonSchema(this.root, named[key]);
    const others = patternProperties ? undefined : ((key === ANY ? items : undefined) ?? additionalProperties);
    return typeof others === "object" ? new JsonSchema(this.root, others) : undefined;
  }
}

/** A schema as a table holds it, with an entry for each path. */
export function schemaInTable(facts: Facts, path: readonly string[] = []): ValuesSchema | undefined {
  if (!facts.has(nameOf(path))) return undefined;
  const demands = (facts.get(nameOf(path)) ?? {}) as Demands;
  // Where a list or a map will do, what is demanded of the list's items does not hold for the map's values.
  const forOthers = (): ValuesSchema | undefined =>
    demands.types?.includes("array") ? undefined : schemaInTable(facts, [...path, ANY]);
  return {
    demands,
    below: (key) => schemaInTable(facts, [...path, key]) ?? forOthers(),
  };
}

/** A reference to another file, or one that leads back to itself, demands nothing. */
function resolved(root: Json, start: Json): JsonMap {
  const seen = new Set<string>();
  let node = mapIn(start);
  while (typeof node.$ref === "string") {
    const [file, ...steps] = node.$ref.split("/");
    if (file !== "#" || seen.has(node.$ref)) return {};
    seen.add(node.$ref);
    node = steps.reduce((parent, step) => mapIn(parent[step]), mapIn(root));
  }
  return node;
}

export function mapIn(value: Json | undefined): JsonMap {
  return typeof value === "object" && value !== null && !Array.isArray(value) ? (value as JsonMap) : {};
}

function stringsIn(value: Json): string[] {
  return [value].flat().filter((item) => typeof item === "string");
}
