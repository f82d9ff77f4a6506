import { concept, type Deployment } from "../deployment";
import { commandsOf } from "../installs/readers/opaque";
import { declarationsOf } from "../terraform/declarations";

const allCommandsOf = concept((deployment: Deployment): string[] =>
  declarationsOf(deployment, "resource")
    .filter(({ block }) => block.blocks.some(({ type }) => type === "provisioner"))
    .flatMap(commandsOf),
);

/** Whether a provisioner runs something that changes identities behind Terraform's back. */
export function runsCommand(deployment: Deployment, pattern: RegExp): boolean {
  return allCommandsOf(deployment).some((command) => pattern.test(command));
}
