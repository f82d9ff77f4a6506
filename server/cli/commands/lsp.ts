import { join } from "node:path";
import type { Command } from "commander";

declare const require: (path: string) => unknown;

export function define(command: Command): void {
  command
    .description("run the language server for any editor")
    .requiredOption("--stdio", "speak the protocol on standard input and output")
    .option("--clientProcessId <pid>", "end when this process does")
    .action(() => {
      // The server is a bundle of its own, beside this one. It reads the options above from process.argv.
      require(join(__dirname, "server.js"));
    });
}
