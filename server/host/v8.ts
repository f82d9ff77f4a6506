import { setFlagsFromString } from "node:v8";

export function setV8Flag(flag: string): void {
  setFlagsFromString(flag);
}

/** Left to itself on a machine with much memory, V8 lets the heap grow to four times what is in use before it collects. */
export function keepHeapSmall(): void {
  setV8Flag("--heap-growing-percent=30");
}
