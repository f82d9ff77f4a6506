import { Command, CommanderError } from "commander";
import { description, name, version } from "../../package.json";
import * as check from "./commands/check";
import * as diagnose from "./commands/diagnose";
import * as explain from "./commands/explain";
import * as graph from "./commands/graph";
import * as lsp from "./commands/lsp";
import * as planUpgrade from "./commands/plan-upgrade";
import * as upgrade from "./commands/upgrade";
import { describeFailure } from "./failure";
import { EXIT } from "./status";
import { printable } from "./terminal";

/** Each module defines its command's arguments and action. */
const COMMANDS = { check, diagnose, explain, graph, "plan-upgrade": planUpgrade, upgrade, lsp };

/** Sets the exit status. Ending the process here would cut off output that a pipe has not taken yet. */
export async function runCommand(args: readonly string[]): Promise<void> {
  try {
    await run(args);
  } catch (error) {
    if (error instanceof CommanderError) {
      process.exitCode = error.exitCode === 0 ? EXIT.clean : EXIT.failed;
    } else {
      process.stderr.write(`${describeFailure(error)}\n`);
      process.exitCode = EXIT.failed;
    }
  }
}

async function run(args: readonly string[]): Promise<void> {
  const program = new Command(name)
    .description(description)
    .version(version)
    .configureOutput({ outputError: (text, write) => write(text.split("\n").map(printable).join("\n")) })
    .exitOverride();
  // Only the help and a mistyped name need every command.
  const all = Object.entries(COMMANDS);
  const named = all.filter(([command]) => command === args[0]);
  for (const [command, { define }] of named.length > 0 ? named : all) define(program.command(command));
  await program.parseAsync(args, { from: "user" });
}
