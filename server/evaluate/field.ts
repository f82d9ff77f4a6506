import { allowInterruptionSoon } from "../common/interruption";
import type { Json } from "../common/json";
import { assuming } from "../common/reuse";
import { fromJson, unknown } from "./build";
import { decode } from "./decode";
import { findEntry, referencesWithin } from "./inspect";
import type { Declaration } from "./module";
import { sameText, textOfValue } from "./text";
import { PartialList, type Truth } from "./truth";
import type { Entry, Place, Reference, Value } from "./value";

/**
 * A slot in a configuration, and what it holds: a known value, an unknown one, or nothing. Each reader takes the
 * default for an absent slot, and answers `undefined` for an unknown one. As in Terraform, null counts as absent.
 */
export class Field {
  private constructor(
    private readonly content: Pick<Entry, "value"> | undefined,
    private readonly home: Place,
    readonly parent?: Field,
    /** A map's key, or a position in a list. */
    readonly key?: Value | string | number,
    /** Missing where the map has no such key. */
    readonly entry?: Entry,
    /** How it was asked for, which tells a fix how to spell it where it is absent. */
    readonly readAs?: "block" | "encoded",
  ) {}

  /** `home` is where to point when the value itself was written nowhere. */
  static of(value: Value | undefined, home: Place): Field {
    return new Field(value && { value }, home);
  }

  get value(): Value | undefined {
    return this.content?.value;
  }

  /** The key as text, if it is known. */
  get name(): string | undefined {
    return typeof this.key === "object" ? textOfValue(this.key) : this.key?.toString();
  }

  get isAbsent(): boolean {
    const { value } = this;
    return value === undefined || value.kind === "null";
  }

  get isUnknown(): boolean {
    const kind = this.value?.kind;
    return kind === "unknown" || kind === "partial";
  }

  /** Whether it holds something other than null or an empty string. An attribute of an object counts as something. */
  get isSet(): Truth {
    if (this.value?.kind === "unknown") return this.value.reference ? true : undefined;
    return !this.isAbsent && assuming(() => this.string() !== "");
  }

  /** Where the value was written, or else the nearest thing around it that was. */
  get place(): Place {
    return this.value?.origin ?? this.keyPlace;
  }

  /** Where the key was written, or else the nearest key or block around it. */
  get keyPlace(): Place {
    if (this.entry?.written) return this.entry.written;
    const origin = this.value?.origin;
    const isBlock = origin?.syntax === "hcl" && origin.node.kind === "block";
    return isBlock ? origin : (this.parent?.keyPlace ?? this.home);
  }

  /** The object that the value was read from directly, as `aws_vpc.main.id` is from `aws_vpc.main`. */
  get reference(): Reference | undefined {
    return this.value?.reference;
  }

  /** Every object that went into the value. */
  get sources(): readonly Declaration[] {
    return this.value ? [...new Set(referencesWithin(this.value).map(({ target }) => target))] : [];
  }

  get(...path: readonly (Value | string | number)[]): Field {
    let field: Field | undefined;
    for (let index = 0; index < path.length; index++) field = (field ?? this).child(path[index] ?? "");
    return field ?? this;
  }

  /** This field, or the other if this one is absent. If both are, this one. */
  or(fallback: Field): Field {
    return this.isAbsent && !fallback.isAbsent ? fallback : this;
  }

  /** The same slot, holding a default if it is absent. */
  orDefault(fallback: Json): Field {
    return this.isAbsent ? this.holding(fromJson(fallback)) : this;
  }

  string(fallback?: string): string | undefined {
    const { value } = this;
    return !value || value.kind === "null" ? fallback : textOfValue(value);
  }

  number(fallback?: number): number | undefined {
    if (this.isAbsent) return fallback;
    const text = this.string()?.trim();
    return text && Number.isFinite(Number(text)) ? Number(text) : undefined;
  }

  bool(fallback: boolean): Truth {
    const text = this.string(String(fallback));
    return text === "true" || text === "false" ? text === "true" : undefined;
  }

  /** Whether it holds this string. An absent field holds none. */
  is(text: Value | string): Truth {
    return this.isAbsent || !this.value ? false : sameText(this.value, text);
  }

  /** A list's items. Anything else that is known counts as a list of one, as it does in IAM policies and JSON blocks. */
  items(): PartialList<Field> {
    const { value } = this;
    if (!value || value.kind === "null") return new PartialList([]);
    if (value.kind === "unknown") return PartialList.unknown();
    if (value.kind !== "list") return new PartialList([this]);
    const items = value.items.map((item, index) => new Field({ value: item }, this.home, this, index));
    return new PartialList(items, value.rest.length === 0);
  }

  strings(): PartialList<string> {
    return this.items().map((item) => item.string());
  }

  /** A map's entries, those with an unknown key too. */
  entries(): PartialList<Field> {
    const { value } = this;
    if (value?.kind !== "map") return new PartialList([], this.isAbsent);
    const fields: Field[] = [];
    const add = (entry: Entry): void => void fields.push(new Field(entry, this.home, this, entry.key, entry));
    value.entries.forEach(add);
    value.loose.forEach(add);
    return new PartialList(fields, value.rest.length === 0);
  }

  /** The one nested block of this type, or the object that stands for it in another spelling. */
  block(type: string): Field {
    const field = this.get(type);
    const only = field.value?.kind === "list" ? field.get(0) : field;
    return only.holding(only.value, "block");
  }

  /** The structure inside a string of JSON or YAML, however that string was made. Any other value stays as it is. */
  decoded(): Field {
    const isStructure = this.value?.kind === "map" || this.value?.kind === "list";
    return isStructure ? this : this.holding(this.value && decode(this.value), "encoded");
  }

  /** The same slot, seen as holding another value, such as its default. */
  holding(value: Value | undefined, readAs = this.readAs): Field {
    return new Field(value && { value }, this.home, this.parent, this.key, this.entry, readAs);
  }

  private child(key: Value | string | number): Field {
    allowInterruptionSoon();
    const value = this.content?.value;
    if (!value) return new Field(undefined, this.home, this, key);
    if (value.kind === "map" && typeof key !== "number") {
      const entry = findEntry(value, key);
      return new Field(entry, this.home, this, key, entry);
    }
    const isOpen = this.isUnknown || (value.kind === "list" && value.rest.length > 0);
    const item = isOpen ? unknown() : value.kind === "list" && typeof key === "number" ? value.items[key] : undefined;
    return new Field(item && { value: item }, this.home, this, key);
  }
}
