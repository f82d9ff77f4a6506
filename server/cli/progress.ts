import { isTerminal } from "./terminal";

const QUIET_MS = 500;
const REDRAW_MS = 100;
const ERASE_LINE = "\r\x1b[K";

/** One line on standard error. It shows only on a terminal, and only once a run has become long. */
export class Progress {
  private nextDraw = Date.now() + QUIET_MS;
  private isShown = false;

  readonly update = (done: number, total: number): void => {
    if (!isTerminal(process.stderr) || Date.now() < this.nextDraw) return;
    process.stderr.write(`${ERASE_LINE}Checking ${done} of ${total}`);
    this.nextDraw = Date.now() + REDRAW_MS;
    this.isShown = true;
  };

  clear(): void {
    if (this.isShown) process.stderr.write(ERASE_LINE);
    this.isShown = false;
  }
}
