import { lstatSync, readdirSync, unlinkSync } from "node:fs";
import { join } from "node:path";

/** Earlier releases left the id of the process out. */
const TEMPORARY_NAME = /^\.eks-preflight-(?:(\d+)-)?[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\.tmp$/;
/** No write takes this long, so by then the id in the name belongs to another process. */
const LONGEST_WRITE_MS = 60_000;
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

export function temporaryPathIn(directory: string): string {
  return join(directory, `.eks-preflight-${process.pid}-${crypto.randomUUID()}.tmp`);
}

/** Lets a synchronous action finish before a signal that arrives meanwhile ends the process. */
export function uninterrupted(action: () => void): void {
  const release = (): void => SIGNALS.forEach((signal) => process.off(signal, raise));
  const raise = (signal: NodeJS.Signals): void => {
    release();
    process.kill(process.pid, signal);
  };
  for (const signal of SIGNALS) process.on(signal, raise);
  try {
    action();
  } finally {
    // Node hands a signal over when it next polls, which it surely does between two immediates.
    setImmediate(() => setImmediate(release));
  }
}

/** Removes the temporary files of runs that were killed while they wrote. The paths are in the platform's form. */
export function removeLeftovers(directories: Iterable<string>): void {
  for (const directory of new Set(directories)) {
    try {
      for (const name of readdirSync(directory)) if (isAbandoned(directory, name)) unlinkSync(join(directory, name));
    } catch {
      // A directory that is gone or read-only is no reason to fail this run.
    }
  }
}

function isAbandoned(directory: string, name: string): boolean {
  const match = TEMPORARY_NAME.exec(name);
  if (!match) return false;
  const pid = Number(match[1] ?? process.pid);
  // Each run in a container may get the same id.
  if (pid === process.pid || !isRunning(pid)) return true;
  return Date.now() - lstatSync(join(directory, name)).mtimeMs > LONGEST_WRITE_MS;
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}
