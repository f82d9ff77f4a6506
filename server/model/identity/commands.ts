import { commandsOf } from "../installs/readers/opaque";
import { cached, type Stack } from "../stack";
import { declarationsOf } from "../terraform/declarations";

const allCommandsOf = cached((stack: Stack): string[] =>
  declarationsOf(stack, "resource")
    .filter(({ block }) => block.blocks.some(({ type }) => type === "provisioner"))
    .flatMap(commandsOf),
);

/** Whether a provisioner runs something that changes identities behind Terraform's back. */
export function runsCommand(stack: Stack, pattern: RegExp): boolean {
  return allCommandsOf(stack).some((command) => pattern.test(command));
}
