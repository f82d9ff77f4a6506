import { type Command, Option } from "commander";
import { type CheckOptions, type Service, UserError } from "../../workspace/api";
import type { Settled } from "../../workspace/fixing/settle";
import { planWrites, type Scope, writeAll } from "../../workspace/fixing/write";
import { toInternalPath } from "../../workspace/paths";
import { createService } from "../../workspace/service";
import type { Selection } from "../baseline";
import type { Outcome } from "../formats/outcome";
import { workingDirectory } from "../paths";
import { Progress } from "../progress";
import { statusOf } from "../status";
import { note } from "../terminal";

const FORMATS = {
  text: () => import("../formats/text"),
  json: () => import("../formats/json"),
  sarif: () => import("../formats/sarif"),
  github: () => import("../formats/github"),
} satisfies Record<string, () => Promise<{ print(outcome: Outcome): void }>>;

interface Flags {
  readonly format: keyof typeof FORMATS;
  readonly fix?: boolean;
  readonly unsafeFixes?: boolean;
  readonly diff?: boolean;
  readonly baseline?: string;
  readonly writeBaseline?: boolean;
  readonly varFile?: readonly string[];
  readonly forceExclude?: boolean;
}

export function define(command: Command): void {
  command
    .description("check the Terraform roots, values files and manifests under the paths")
    .argument("[paths...]", "directories, or files, each of which loads its whole root", ["."])
    .addOption(new Option("--format <format>", "what to print").choices(Object.keys(FORMATS)).default("text"))
    .option("--fix", "apply the safe fixes")
    .option("--unsafe-fixes", "with --fix, also apply fixes that grant rights, open ports or change versions")
    .addOption(
      new Option("--diff", "print the fixes as a patch and write nothing")
        .implies({ fix: true })
        .conflicts("writeBaseline"),
    )
    .option("--baseline <file>", "report only the findings that the file does not list")
    .option("--write-baseline", "write the findings to the --baseline file")
    .option(
      "--var-file <file>",
      "evaluate with these variables too; can be repeated",
      (file, files: string[] | undefined) => [...(files ?? []), file],
    )
    .option("--force-exclude", "skip even a named path if the configuration excludes it")
    .addHelpText(
      "after",
      "\nExit status: 0 with no error or warning, 1 with at least one, 2 when the check could not run.",
    )
    .action(check);
}

async function check(args: readonly string[], flags: Flags): Promise<void> {
  rejectMismatches(flags);
  const scope = { paths: args.map((path) => toInternalPath(path)), folders: [workingDirectory()] };
  const select = await selectionFor(flags);
  const { before, after, applied, rewrites } = await analyse(scope, flags, select);
  const writes = planWrites(rewrites, scope);

  if (flags.diff) {
    process.exitCode = statusOf(select(before));
    (await import("../patch")).printPatch(writes, { before: before.secrets, after: after.secrets });
    return;
  }
  writeAll(writes);
  if (flags.writeBaseline && flags.baseline !== undefined)
    (await import("../baseline")).recordBaseline(after, flags.baseline);
  const findings = flags.writeBaseline ? [] : select(after);
  process.exitCode = statusOf(findings);
  const { print } = await FORMATS[flags.format]();
  print({ ...after, findings, known: after.findings.length - findings.length, fixed: applied });
}

function rejectMismatches(flags: Flags): void {
  if (flags.unsafeFixes && !flags.fix) throw new UserError("--unsafe-fixes needs --fix or --diff.");
  if (flags.writeBaseline && flags.baseline === undefined)
    throw new UserError("--write-baseline needs --baseline FILE.");
  if (flags.diff && flags.format !== "text")
    throw new UserError(`--diff prints a patch, so it cannot go with --format ${flags.format}.`);
}

async function selectionFor({ baseline, writeBaseline }: Flags): Promise<Selection> {
  if (baseline === undefined || writeBaseline) return (report) => report.findings;
  return (await import("../baseline")).notListedIn(baseline);
}

/** Checks and, if asked to, fixes in memory. */
async function analyse({ paths, folders }: Scope, flags: Flags, select: Selection): Promise<Settled> {
  const progress = new Progress();
  const log = (message: string): void => {
    progress.clear();
    note(`warning: ${message}`);
  };
  const service = createService({ folders, log });
  const options = {
    varFiles: flags.varFile?.map((path) => toInternalPath(path)),
    skipExcluded: flags.forceExclude,
    onProgress: progress.update,
  };
  try {
    if (!flags.fix) return await unfixed(service, paths, options);
    const { settle } = await import("../../workspace/fixing/settle");
    return await settle(service, paths, { ...options, unsafe: flags.unsafeFixes, select, log });
  } finally {
    progress.clear();
  }
}

async function unfixed(service: Service, paths: readonly string[], options: CheckOptions): Promise<Settled> {
  const report = await service.check(paths, options);
  return { before: report, after: report, applied: [], rewrites: [] };
}
