import { Argument, type Command } from "commander";
import { groupBy } from "../../common/collections";
import { counted } from "../../common/wording";
import { type UpgradeName, UPGRADES } from "../../features/upgrades";
import { type Note, NOTE_HEADINGS } from "../../features/upgrades/writing/plan";
import { toInternalPath } from "../../host/paths";
import { UserError } from "../../host/user-error";
import { cleanUpAfterKilledRuns, planWrites, writeAll } from "../../service/fixing/write";
import { upgradeKubernetes } from "../../service/kubernetes/writing";
import { createService } from "../../service/service";
import { runUpgrade } from "../../service/upgrading";
import { type ClusterFlags, selectionOf, withClusterOptions } from "../cluster-options";
import { printPatch } from "../patch";
import { placeOf, workingDirectory } from "../paths";
import { Progress } from "../progress";
import { type Colors, colorsFor, note, printable } from "../terminal";

const KUBERNETES = "kubernetes";

type Target = UpgradeName | typeof KUBERNETES;

interface Flags extends ClusterFlags {
  readonly diff?: boolean;
}

export function define(command: Command): void {
  command
    .description(
      "move Kubernetes to the next minor, or the EKS module, the IAM module's IRSA roles or the helm provider to the next major",
    )
    .addArgument(new Argument("<what>", "what to upgrade").choices([...Object.keys(UPGRADES), KUBERNETES]))
    .argument("[paths...]", "directories, or files, each of which loads its whole root", ["."])
    .option("--diff", "print the changes as a patch and write nothing")
    .addHelpText("after", "\nExit status: 0, also when something is left alone, and 2 when the upgrade could not run.");
  withClusterOptions(command).action(upgrade);
}

async function upgrade(name: Target, args: readonly string[], flags: Flags): Promise<void> {
  const { diff } = flags;
  if (flags.cluster && name !== KUBERNETES) throw new UserError(`--cluster goes only with "upgrade ${KUBERNETES}".`);
  const scope = { paths: args.map((path) => toInternalPath(path)), folders: [workingDirectory()] };
  const progress = new Progress();
  const service = createService({ folders: scope.folders, log: (message) => note(`warning: ${message}`) });
  const options = { ...selectionOf(flags), onProgress: progress.update };
  const running =
    name === KUBERNETES
      ? upgradeKubernetes(service, scope.paths, options)
      : runUpgrade(service, UPGRADES[name], scope.paths, options);
  const { rewrites, notes, secrets } = await running.finally(() => progress.clear());
  const writes = planWrites(rewrites, scope);
  if (diff) {
    printPatch(writes, secrets);
  } else {
    await cleanUpAfterKilledRuns(service, scope);
    writeAll(writes);
  }

  // The patch has standard output to itself.
  const stream = diff ? process.stderr : process.stdout;
  const outcome =
    notes.length === 0
      ? `Nothing to upgrade: ${name === KUBERNETES ? "no cluster was read here" : `no root here uses ${UPGRADES[name].subject}`}.`
      : `${counted(writes.length, "file")} ${diff ? "would change" : "changed"}.`;
  stream.write([...sectionsOf(notes, colorsFor(stream)), `${outcome}\n`].join("\n"));
}

function sectionsOf(notes: readonly Note[], colors: Colors): string[] {
  return [...groupBy(notes, ({ kind }) => kind)].map(([kind, group]) => {
    const lines = group.map(({ at, message }) => `  ${colors.dim(placeOf(at))} ${printable(message)}\n`);
    return `${colors.bold(NOTE_HEADINGS[kind])}\n${lines.join("")}`;
  });
}
