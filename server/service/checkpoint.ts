import { setImmediate } from "node:timers/promises";

const SLICE_MS = 10;

/** Awaited between steps of long work: lets other events in now and then, and throws once the work is cancelled. */
export type Checkpoint = () => Promise<void>;

export function checkpointFor(signal: AbortSignal | undefined): Checkpoint {
  let sliceStart = performance.now();
  return async () => {
    if (performance.now() - sliceStart > SLICE_MS) {
      await setImmediate();
      sliceStart = performance.now();
    }
    signal?.throwIfAborted();
  };
}
