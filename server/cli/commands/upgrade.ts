import { Argument, type Command } from "commander";
import { groupBy } from "../../common/collections";
import { counted } from "../../common/wording";
import { type UpgradeName, UPGRADES } from "../../features/upgrades";
import { type Note, NOTE_HEADINGS } from "../../features/upgrades/writing/plan";
import { toInternalPath } from "../../host/paths";
import { cleanUpAfterKilledRuns, planWrites, writeAll } from "../../service/fixing/write";
import { createService } from "../../service/service";
import { runUpgrade } from "../../service/upgrading";
import { placeOf, workingDirectory } from "../paths";
import { Progress } from "../progress";
import { type Colors, colorsFor, note, printable } from "../terminal";

export function define(command: Command): void {
  command
    .description("move the EKS module, the IAM module's IRSA roles or the helm provider to the next major version")
    .addArgument(new Argument("<what>", "what to upgrade").choices(Object.keys(UPGRADES)))
    .argument("[paths...]", "directories, or files, each of which loads its whole root", ["."])
    .option("--diff", "print the changes as a patch and write nothing")
    .addHelpText("after", "\nExit status: 0, also when something is left alone, and 2 when the upgrade could not run.")
    .action(upgrade);
}

async function upgrade(name: UpgradeName, args: readonly string[], { diff }: { diff?: boolean }): Promise<void> {
  const scope = { paths: args.map((path) => toInternalPath(path)), folders: [workingDirectory()] };
  const progress = new Progress();
  const service = createService({ folders: scope.folders, log: (message) => note(`warning: ${message}`) });
  const { rewrites, notes, secrets } = await runUpgrade(service, UPGRADES[name], scope.paths, {
    onProgress: progress.update,
  }).finally(() => progress.clear());
  const writes = planWrites(rewrites, scope);
  if (diff) {
    (await import("../patch")).printPatch(writes, secrets);
  } else {
    await cleanUpAfterKilledRuns(service, scope);
    writeAll(writes);
  }

  // The patch has standard output to itself.
  const stream = diff ? process.stderr : process.stdout;
  const outcome =
    notes.length === 0
      ? `Nothing to upgrade: no root here uses ${UPGRADES[name].subject}.`
      : `${counted(writes.length, "file")} ${diff ? "would change" : "changed"}.`;
  stream.write([...sectionsOf(notes, colorsFor(stream)), `${outcome}\n`].join("\n"));
}

function sectionsOf(notes: readonly Note[], colors: Colors): string[] {
  return [...groupBy(notes, ({ kind }) => kind)].map(([kind, group]) => {
    const lines = group.map(({ at, message }) => `  ${colors.dim(placeOf(at))} ${printable(message)}\n`);
    return `${colors.bold(NOTE_HEADINGS[kind])}\n${lines.join("")}`;
  });
}
