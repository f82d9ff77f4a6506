import { unknown } from "./build";
import type { Entry, Value, WrittenEntry } from "./value";

export function lazy<T>(compute: () => T): () => T {
  let result: { readonly value: T } | undefined;
  return () => (result ??= { value: compute() }).value;
}

/** An entry that is evaluated on first use. One that needs its own value, as in a cycle of locals, sees an unknown. */
export class LazyEntry implements Entry {
  private result?: Value;

  constructor(
    readonly key: Value,
    private readonly compute: () => Value,
    readonly written?: WrittenEntry,
  ) {}

  get value(): Value {
    if (!this.result) {
      this.result = unknown();
      this.result = this.compute();
    }
    return this.result;
  }
}
