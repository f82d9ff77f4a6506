import type { Call } from "../../syntax/hcl/nodes";
import { listValue, NULL } from "../build";
import { spendOnItems, spendOnSurface, spendOnWhole } from "../expression/budget";
import { type Context, originOf } from "../expression/context";
import { collectionOf, requireList, requireMap, toNumber, toStringValue, toText } from "../expression/convert";
import { fail, undecided } from "../expression/failure";
import { restOf } from "../expression/iterate";
import { NUMBER, STRING } from "../expression/type";
import { normalized } from "../expression/pieces";
import type { HclOrigin, ListValue, MapValue, Value } from "../value";

type Scalar = string | number | boolean;

export interface Builtin {
  /** How many arguments it takes. */
  readonly least: number;
  readonly most: number;
  readonly run: (call: Invocation) => Value | Scalar;
}

export type Builtins = Readonly<Record<string, Builtin>>;

export function takes(count: number | readonly [least: number, most: number], run: Builtin["run"]): Builtin {
  const [least, most] = typeof count === "number" ? [count, count] : count;
  return { least, most, run };
}

/**
 * One call of a function. A reader fails on an argument of the wrong type, and ends the call with an unknown result
 * on one that is not known well enough, so a function spells out only what it can do with less.
 */
export class Invocation {
  readonly origin: HclOrigin;

  constructor(
    readonly values: readonly Value[],
    readonly node: Call,
    readonly context: Context,
  ) {
    this.origin = originOf(node, context);
  }

  value(index: number): Value {
    return this.values[index] ?? NULL;
  }

  /** An argument that the function walks to its depths. */
  whole(index: number): Value {
    spendOnWhole(this.context, this.value(index));
    return this.value(index);
  }

  wholeValues(): Value[] {
    return this.values.map((_, index) => this.whole(index));
  }

  string(index: number): string {
    return toText(this.value(index));
  }

  /** A string that may be unknown, in whole or in part. */
  text(index: number): Value {
    return toStringValue(this.value(index));
  }

  number(index: number): number {
    return toNumber(this.value(index));
  }

  integer(index: number): number {
    const value = this.number(index);
    return Number.isInteger(value) ? value : fail("a whole number is required");
  }

  /** A list that may be open. */
  list(index: number): ListValue {
    return requireList(this.value(index));
  }

  /** The items of a list whose length and order are known. */
  items(index: number): readonly Value[] {
    const list = this.list(index);
    return restOf(list).length === 0 ? list.items : undecided();
  }

  /** A map that may be open. */
  map(index: number): MapValue {
    return requireMap(this.value(index));
  }

  /** A scalar as a value that this call made. */
  make(scalar: Scalar): Value {
    const { origin } = this;
    if (typeof scalar === "string") return normalized({ kind: "string", value: scalar, origin });
    return typeof scalar === "number"
      ? { kind: "number", value: scalar, origin }
      : { kind: "bool", value: scalar, origin };
  }

  makeList(scalars: readonly Scalar[], element: "string" | "number" = "string"): Value {
    spendOnItems(this.context, scalars.length);
    const items = scalars.map((scalar) => this.make(scalar));
    return collectionOf(listValue(items, "list"), element === "string" ? STRING : NUMBER);
  }

  result(output: Value | Scalar): Value {
    const value = typeof output === "object" ? output : this.make(output);
    spendOnSurface(this.context, value);
    return value;
  }
}
