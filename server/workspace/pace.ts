import { setImmediate } from "node:timers/promises";

const SLICE_MS = 10;

/** Awaited between steps of long work: lets other events in now and then, and throws once the work is cancelled. */
export type Pace = () => Promise<void>;

export function paceFor(signal: AbortSignal | undefined): Pace {
  let sliceStart = performance.now();
  return async () => {
    if (performance.now() - sliceStart > SLICE_MS) {
      await setImmediate();
      sliceStart = performance.now();
    }
    signal?.throwIfAborted();
  };
}
