import type { Command } from "commander";
import { NO_CLUSTER } from "../../features/graph/diagram";
import { toInternalPath } from "../../host/paths";
import { createService } from "../../service/service";
import { diagramsOf } from "../../service/wiring";
import { markdownOf } from "../mermaid";
import { placeOf, relativePath, workingDirectory } from "../paths";
import { note } from "../terminal";

interface Flags {
  readonly varFile?: readonly string[];
}

export function define(command: Command): void {
  command
    .description("print how each cluster is wired, as Mermaid for a pull request")
    .argument("[paths...]", "directories, or files, each of which loads its whole root", ["."])
    .option(
      "--var-file <file>",
      "evaluate with these variables too; can be repeated",
      (file, files: string[] | undefined) => [...(files ?? []), file],
    )
    .action(graph);
}

async function graph(args: readonly string[], { varFile }: Flags): Promise<void> {
  const service = createService({ folders: [workingDirectory()], log: (message) => note(`warning: ${message}`) });
  const paths = args.map((path) => toInternalPath(path));
  const varFiles = varFile?.map((path) => toInternalPath(path));
  const diagrams = await diagramsOf(service, paths, { varFiles, locate: placeOf });
  if (diagrams.length === 0) note(NO_CLUSTER);
  process.stdout.write(diagrams.map((diagram) => markdownOf(diagram, relativePath(diagram.directory))).join("\n"));
}
