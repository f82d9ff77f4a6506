/**
 * Shows how the reports of two builds differ over a folder of checkouts, and fails if they do.
 * A build is a `dist` directory: copy it aside, make the change, and build again.
 */
import { execFile } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { isDeepStrictEqual, parseArgs } from "node:util";

const USAGE = "Usage: npm run compare -- OLD_DIST NEW_DIST FOLDER_OF_CHECKOUTS [--only TEXT]";

/** A finding, or a place that could not be checked. */
interface Entry {
  readonly rule?: string;
  readonly severity?: string;
  readonly path: string;
  readonly range: { readonly start: { readonly line: number } };
  readonly message: string;
}

interface Report {
  readonly findings: readonly Entry[];
  readonly unresolved: readonly Entry[];
  readonly checked: object;
  /** A rule that throws shows only here. */
  readonly log: string;
}

function check(command: string, cwd: string): Promise<Report> {
  return new Promise((answer, reject) => {
    const args = [command, "check", "--format", "json"];
    execFile(process.execPath, args, { cwd, maxBuffer: Infinity }, (error, stdout, log) => {
      if (stdout === "") reject(new Error(`${command} failed in ${cwd}: ${log}`, { cause: error }));
      else answer({ ...(JSON.parse(stdout) as Report), log });
    });
  });
}

function describe({ rule = "unresolved", severity, path, range, message }: Entry): string {
  return `${path}:${range.start.line + 1} ${[severity, rule].filter(Boolean).join(" ")}: ${message}`;
}

/** Entries that read the same but differ in their range, related places or fixes are marked `~`. */
function differences(before: Report, after: Report): string[] {
  const entriesOf = ({ findings, unresolved }: Report): Entry[] => [...findings, ...unresolved];
  const missing = (from: Report, other: Report): Set<string> => {
    const known = new Set(entriesOf(other).map((entry) => JSON.stringify(entry)));
    return new Set(entriesOf(from).flatMap((entry) => (known.has(JSON.stringify(entry)) ? [] : describe(entry))));
  };
  const [gone, come] = [missing(before, after), missing(after, before)];
  const [was, is] = [before, after].map(({ checked }) => JSON.stringify(checked));
  const lines = [
    ...[...gone].filter((line) => !come.has(line)).map((line) => `- ${line}`),
    ...[...come].map((line) => `${gone.has(line) ? "~" : "+"} ${line}`),
    ...(was === is ? [] : [`~ checked ${was}, and now ${is}`]),
    ...(after.log === "" ? [] : [`! ${after.log.trim()}`]),
  ];
  const isSame = isDeepStrictEqual(entriesOf(before), entriesOf(after));
  return lines.length > 0 || isSame ? lines : ["~ the same entries come in another order or number"];
}

async function main(): Promise<number> {
  const { positionals, values } = parseArgs({ allowPositionals: true, options: { only: { type: "string" } } });
  const [oldBuild, newBuild, folder] = positionals;
  if (!oldBuild || !newBuild || !folder) throw new Error(USAGE);
  const [oldCommand, newCommand] = [commandOf(oldBuild), commandOf(newBuild)];
  const checkouts = readdirSync(folder, { withFileTypes: true }).filter(
    (entry) => !entry.isFile() && entry.name.includes(values.only ?? ""),
  );
  if (checkouts.length === 0) throw new Error(`${folder} holds no checkout to compare.`);

  let [findings, changed] = [0, 0];
  for (const { name } of checkouts) {
    const checkout = join(folder, name);
    const [before, after] = await Promise.all([check(oldCommand, checkout), check(newCommand, checkout)]);
    const lines = differences(before, after);
    if (lines.length > 0) console.log([name, ...lines].join("\n  "));
    findings += after.findings.length;
    changed += lines.length;
  }
  console.log(`${changed} differences in ${checkouts.length} checkouts, where the new build has ${findings} findings.`);
  return changed === 0 ? 0 : 1;
}

function commandOf(build: string): string {
  const command = resolve(build, "js", "cli.js");
  if (!existsSync(command)) throw new Error(`${build} is not a build: it has no js/cli.js.`);
  return command;
}

main().then(
  (status) => (process.exitCode = status),
  (error: unknown) => {
    console.error(error instanceof Error ? error.message : error);
    process.exitCode = 2;
  },
);
