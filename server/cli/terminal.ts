import { createColors } from "picocolors";
import { EXIT } from "./status";

export type Colors = ReturnType<typeof createColors>;

/**
 * What could move the cursor, recolour the screen, start a line or reorder the text around it;
 * and the bracket of `##[`, which CI runners take for a command anywhere in a line.
 */
const CONTROLS = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]|(?<=##(?:vso)?)\[/gu;

/** Users' text as one inert line. */
export function printable(text: string): string {
  return text.replace(CONTROLS, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** Text of several lines, which keeps its line breaks and tabs. */
export function printableLines(text: string): string {
  return text.replace(/[^\n\t]+/g, printable);
}

/** JSON in which even the controls that the standard allows in a string are escaped. */
export function printableJson(value: unknown): string {
  return `${printableLines(JSON.stringify(value, undefined, 2))}\n`;
}

export function isTerminal(stream: NodeJS.WriteStream): boolean {
  return stream.isTTY && process.env.TERM !== "dumb";
}

export function colorsFor(stream: NodeJS.WriteStream): Colors {
  const { NO_COLOR, FORCE_COLOR } = process.env;
  if (NO_COLOR) return createColors(false);
  if (FORCE_COLOR) return createColors(FORCE_COLOR !== "0" && FORCE_COLOR !== "false");
  // An undefined `isTTY` would have picocolors decide, and it colours pipes in CI.
  return createColors(isTerminal(stream) || false);
}

/** Tells the user something that is not a result. */
export function note(message: string): void {
  process.stderr.write(`${printable(message)}\n`);
}

/** A reader that has seen enough, such as `head`, is no failure. A full disk is. */
export function surviveClosedPipes(): void {
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code === "EPIPE") return;
    note(`error: cannot write the output: ${error.message}`);
    process.exitCode = EXIT.failed;
  });
  process.stderr.on("error", () => undefined);
}
