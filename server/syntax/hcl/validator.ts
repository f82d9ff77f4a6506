import { once } from "node:events";
import { Worker } from "node:worker_threads";
import type { SyntaxProblem } from "../source";

let script = "";
let worker: Worker | undefined;
let queue: Promise<unknown> = Promise.resolve();

export function locateValidator(path: string): void {
  script = path;
}

/** Asks HashiCorp's own parser for the first syntax error. Rejects only if that parser cannot run. */
export function validateHcl(text: string): Promise<SyntaxProblem | undefined> {
  const answer = queue.then(() => ask(text));
  queue = answer.catch(() => undefined);
  return answer.then((error) => (error === undefined ? undefined : problemOf(text, error)));
}

async function ask(text: string): Promise<string | undefined> {
  const asked = (worker ??= new Worker(script));
  asked.ref();
  try {
    asked.postMessage(text);
    const [error] = (await once(asked, "message")) as [string | undefined];
    return error;
  } catch (error) {
    worker = undefined;
    throw error;
  } finally {
    asked.unref();
  }
}

function problemOf(text: string, error: string): SyntaxProblem | undefined {
  const match = /^parse config: \[main\.tf:(\d+),(\d+)-(?:(\d+),)?(\d+): (.*?)(?: main\.tf:\d+,\d+-[\d,]+: |\]$)/s.exec(
    error,
  );
  if (!match) return undefined;
  const [, line, column, endLine = line, endColumn, message = ""] = match;
  return {
    start: offsetOf(text, Number(line), Number(column)),
    end: offsetOf(text, Number(endLine), Number(endColumn)),
    message,
  };
}

/** HCL counts lines and columns from one, and a column is a grapheme cluster. */
function offsetOf(text: string, line: number, column: number): number {
  let start = 0;
  for (let count = 1; count < line; count++) start = text.indexOf("\n", start) + 1 || text.length;
  const content = text.slice(start, text.indexOf("\n", start) + 1 || text.length);
  if (/^[ -~\s]*$/.test(content)) return start + Math.min(column - 1, content.length);
  let count = 1;
  for (const { index } of new Intl.Segmenter().segment(content)) if (count++ === column) return start + index;
  return start + content.length;
}
