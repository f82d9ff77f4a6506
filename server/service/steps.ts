import { setImmediate } from "node:timers/promises";
import { Interrupted, interruptibly } from "../common/interruption";

const SLICE_MS = 10;

/** Work that matters more, such as what the user is waiting for. */
export interface UrgentWork {
  /** Asked in the middle of synchronous work, so it must learn of new work without the event loop. */
  readonly isPending: () => boolean;
  readonly whenDone: () => Promise<void>;
}

/**
 * Runs one piece of long work. It lets other events in now and then, and throws once the work is cancelled.
 * A piece that gives way to urgent work is run again later, so it must do no harm to repeat it.
 */
export type Step = <T>(work: () => T) => Promise<T>;

export function stepFor(signal: AbortSignal | undefined, urgent: UrgentWork | undefined): Step {
  let sliceStart = Date.now();
  return async (work) => {
    for (;;) {
      if (Date.now() - sliceStart > SLICE_MS) {
        await setImmediate();
        sliceStart = Date.now();
      }
      while (!signal?.aborted && urgent?.isPending()) await urgent.whenDone();
      signal?.throwIfAborted();
      try {
        return urgent ? interruptibly(urgent.isPending, work) : work();
      } catch (error) {
        if (!(error instanceof Interrupted)) throw error;
      }
    }
  };
}
