import { commandsOf } from "../installs/readers/opaque";
import { cached, type Stack } from "../stack";
import { provisionedResourcesOf } from "../terraform/declarations";

const allCommandsOf = cached((stack: Stack): string[] => provisionedResourcesOf(stack).flatMap(commandsOf));

/** Whether a provisioner runs a command that changes identities outside Terraform's state. */
export function runsCommand(stack: Stack, pattern: Pick<RegExp, "test">): boolean {
  return allCommandsOf(stack).some((command) => pattern.test(command));
}
