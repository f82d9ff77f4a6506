import { sketch } from "../../evaluate/text";
import { concept, type Deployment } from "../deployment";
import { declarationsOf } from "../terraform/declarations";

const commandsOf = concept((deployment: Deployment): string[] =>
  declarationsOf(deployment, "resource")
    .filter(({ block }) => block.blocks.some(({ type }) => type === "provisioner"))
    .flatMap(({ body }) => body.get("provisioner").items().items)
    .flatMap((provisioner) => [provisioner, ...provisioner.entries()])
    .flatMap((provisioner) => provisioner.get("command").value ?? [])
    .map((command) => sketch(command)),
);

/** Whether a provisioner runs something that changes identities behind Terraform's back. */
export function runsCommand(deployment: Deployment, pattern: RegExp): boolean {
  return commandsOf(deployment).some((command) => pattern.test(command));
}
