import { type Command, Option } from "commander";
import { blockersOf } from "../../features/upgrades/kubernetes/plan";
import { toInternalPath } from "../../host/paths";
import { planUpgrade } from "../../service/kubernetes/planning";
import { createService } from "../../service/service";
import { type ClusterFlags, selectionOf, withClusterOptions } from "../cluster-options";
import { workingDirectory } from "../paths";
import * as json from "../plans/json";
import * as markdown from "../plans/markdown";
import * as text from "../plans/text";
import { Progress } from "../progress";
import { EXIT } from "../status";
import { note } from "../terminal";

const FORMATS = { text, json, markdown };

interface Flags extends ClusterFlags {
  readonly to?: string;
  readonly format: keyof typeof FORMATS;
}

export function define(command: Command): void {
  command
    .description("plan each cluster's upgrade to a later version of Kubernetes, and write nothing")
    .argument("[paths...]", "directories, or files, each of which loads its whole cluster", ["."])
    .option("--to <version>", "the version to reach, such as 1.34; the next minor by default")
    .addOption(new Option("--format <format>", "what to print").choices(Object.keys(FORMATS)).default("text"))
    .addHelpText("after", "\nExit status: 1 when something blocks, 0 when nothing does, 2 when there can be no plan.");
  withClusterOptions(command).action(run);
}

async function run(args: readonly string[], flags: Flags): Promise<void> {
  const progress = new Progress();
  const service = createService({ folders: [workingDirectory()], log: (message) => note(`warning: ${message}`) });
  const paths = args.map((path) => toInternalPath(path));
  const options = { ...selectionOf(flags), to: flags.to, onProgress: progress.update };
  const plan = await planUpgrade(service, paths, options).finally(() => progress.clear());
  process.exitCode = plan.clusters.some((cluster) => blockersOf(cluster).length > 0) ? EXIT.problems : EXIT.clean;
  FORMATS[flags.format].print(plan);
}
