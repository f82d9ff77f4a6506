import { once } from "node:events";
import { join } from "node:path";
import type * as Threads from "node:worker_threads";
import { parseHcl } from "../syntax/hcl/parse";
import type { SyntaxProblem } from "../syntax/source";

/** Most checks meet no syntax error, and need no thread. */
declare const require: (name: "node:worker_threads") => typeof Threads;

/**
 * hcl2json converts whatever parses, and fails or stalls on some valid files as it does. An argument set twice, put
 * before the text, is an error that stops it after parsing and changes nothing in how the rest is read.
 */
const PREAMBLE = "_preamble = 0\n_preamble = 0\n";
const PREAMBLE_LINES = 2;
/** hcl2json gives its errors only as one text: `parse config: [main.tf:3,5-9: Summary; Detail. main.tf:4,1-5,2: …]`. */
const DIAGNOSTIC = /main\.tf:(\d+),(\d+)-(?:(\d+),)?(\d+): (.*?)(?= main\.tf:\d+,\d+-[\d,]+: |\]$)/gs;

/** The worker is a bundle of its own, beside the one that runs. */
let script = join(__dirname, "validator.js");
let worker: Threads.Worker | undefined;
let queue: Promise<unknown> = Promise.resolve();

/** For code that runs unbundled. */
export function locateValidator(path: string): void {
  script = path;
}

/** Asks HashiCorp's own parser for the first syntax error. Rejects only if that parser cannot run. */
export async function validateHcl(text: string): Promise<SyntaxProblem | undefined> {
  const limit = parseHcl(text).broken.find(({ problem }) => problem.isLimit);
  if (limit) return limit.problem;
  const answer = queue.then(() => ask(PREAMBLE + text.replace(/^\uFEFF/, " ")));
  queue = answer.catch(() => undefined);
  return firstProblem(text, await answer);
}

async function ask(text: string): Promise<string> {
  const asked = (worker ??= new (require("node:worker_threads").Worker)(script));
  asked.ref();
  try {
    asked.postMessage(text);
    const [errors] = (await once(asked, "message")) as [string];
    // The preamble's error is always there, so a text in another form is never taken for a clean file.
    if (errors.search(DIAGNOSTIC) < 0) throw new Error(`HashiCorp's parser failed: ${errors}`);
    return errors;
  } catch (error) {
    worker = undefined;
    await asked.terminate();
    throw error;
  } finally {
    asked.unref();
  }
}

function firstProblem(text: string, errors: string): SyntaxProblem | undefined {
  const lineOf = (reported: string | undefined): number => Number(reported) - PREAMBLE_LINES;
  for (const [, line, column, endLine = line, endColumn, message = ""] of errors.matchAll(DIAGNOSTIC)) {
    if (lineOf(line) < 1) continue;
    return {
      start: offsetOf(text, lineOf(line), Number(column)),
      end: offsetOf(text, lineOf(endLine), Number(endColumn)),
      message: message
        .replace("; ", ": ")
        .replace(/main\.tf:(\d+),[\d,-]*\d/g, (_, at: string) => `line ${lineOf(at)}`),
    };
  }
  return undefined;
}

/** HCL counts lines and columns from one, and a column is a grapheme cluster. */
function offsetOf(text: string, line: number, column: number): number {
  let start = 0;
  for (let count = 1; count < line; count++) start = text.indexOf("\n", start) + 1 || text.length;
  const content = text.slice(start, text.indexOf("\n", start) + 1 || text.length);
  if (/^[\t\r\n -~]*$/.test(content)) return start + Math.min(column - 1, content.length);
  let count = 1;
  for (const { index } of new Intl.Segmenter().segment(content)) if (count++ === column) return start + index;
  return start + content.length;
}
