import { didYouMean } from "../../common/wording";
import { renameArgument } from "../../fixes/terraform/arguments";
import { runSubject } from "../../model/stack";
import { ignoredInputsOf } from "../../model/terraform/ignored-inputs";
import { allPublishedCallsOf, releaseNameOf } from "../../model/terraform/published";
import { missingSubmoduleOf, type UnsupportedArgument, unsupportedArgumentsOf } from "../../model/terraform/rejections";
import { asWritten, writtenCallsOf } from "../../model/terraform/written";
import { defineRule } from "../rule";
import { eksCall } from "./examples";
import { MISSING_SUBMODULE, UNSUPPORTED_ARGUMENT } from "./symptoms";

export const moduleArgumentUnsupported = defineRule({
  id: "module-argument-unsupported",
  scope: "root",
  severity: "error",
  page: () => ({
    summary: "The release that a module call gets has no such argument or submodule.",
    why: `Major releases rename and remove arguments, and examples on the web are written for all of them. Terraform
      rejects the call before it plans anything, even with \`count = 0\`. It ignores such an input of a Terragrunt unit
      without a word, so the setting is lost.`,
    exceptions: `Silent for a fork, and for a major that is newer than the tables. Where the range reaches past them, a name that no known
      release has is only a note. So is a unit's input that resembles none of the module's, and those that a unit
      inherits are left alone.`,
    symptoms: [UNSUPPORTED_ARGUMENT, MISSING_SUBMODULE],
    outsideTheFiles:
      "Compare the call with `variables.tf` under `.terraform/modules`, and run `terraform init -upgrade`.",
    examples: { bad: eksCall("~> 21.0", "cluster_name"), good: eksCall("~> 21.0", "name") },
    references: ["https://github.com/terraform-aws-modules/terraform-aws-eks/blob/v21.0.0/docs/UPGRADE-21.0.md"],
  }),
  fixes: {
    "rename-argument": {
      safety: "safe",
      description: `Gives a renamed argument the name that it has in this release, and keeps its meaning: an IAM role's
        \`name\` gets \`use_name_prefix = false\`, and an empty \`encryption_config\` becomes \`null\`.
        Not offered where the value does not fit the new type.`,
    },
  },
  *check(stack) {
    for (const { label, pin, resolution, identity } of allPublishedCallsOf(stack)) {
      const advice = identity.fork ? ' Name the release that it follows under "forks" in .eks-preflight.yaml.' : "";
      const message = `The release that ${label} gets is not known to EKS Preflight, so its arguments are not checked.${advice}`;
      if (resolution.installed === undefined) yield { unchecked: pin.place, message };
    }
    for (const call of writtenCallsOf(stack.root)) {
      const subject = asWritten(call.declaration);
      const pin = call.pin.isAbsent ? undefined : { at: call.pin.place, message: "This selects the release." };
      const missing = missingSubmoduleOf(call);
      if (missing) {
        const { submodule } = call.identity;
        const moved = missing.movedTo === undefined ? "" : `: its successor is "${missing.movedTo}"`;
        yield {
          subject,
          at: call.declaration.body.get("source").place,
          message: `Init will fail for ${call.label}, because release ${releaseNameOf(call)} has no submodule "${submodule}"${moved}.`,
          related: [pin],
          about: { argument: [], submodule: [submodule] },
        };
      }
      for (const argument of unsupportedArgumentsOf(call)) {
        const { field, name, release, mayBeNew, renamedTo = "" } = argument;
        if (call.identity.fork) {
          const message = `${call.label} is a fork, and the original's release ${release.version} has no argument "${name}", so what that does is not checked.`;
          yield { unchecked: field.keyPlace, message };
          continue;
        }
        if (argument.isPastTables) {
          const message = `The release that ${call.label} gets is newer than the tables, so its argument "${name}" is not checked.`;
          yield { unchecked: field.keyPlace, message };
          continue;
        }
        const isUnit = call.declaration.block.isImplied === true;
        // A unit's input that looks like none of the module's may be there for another reader.
        const isLost =
          argument.renamedTo !== undefined || argument.removal !== undefined || argument.nearest !== undefined;
        const outcome = mayBeNew ? "Unless a newer release added it, Terraform" : "Terraform";
        yield {
          subject,
          at: field.keyPlace,
          severity: mayBeNew || (isUnit && !isLost) ? "info" : isUnit ? "warning" : "error",
          message: `${outcome} will ${isUnit ? "ignore" : "reject"} "${name}", because release ${releaseNameOf(call)} of ${call.label} has no such argument${adviceOn(argument)}.`,
          related: [pin],
          fixes: () => [
            { id: "rename-argument", title: `Rename to ${renamedTo}`, patch: renameArgument(call, argument) },
          ],
          about: { argument: [name], submodule: [] },
        };
      }
    }
    for (const { field, name, meant } of ignoredInputsOf(stack.root)) {
      yield {
        subject: runSubject(field.keyPlace),
        at: field.keyPlace,
        severity: meant === undefined ? "info" : "warning",
        message: `Terraform will ignore "${name}", because the unit's module has no such variable.${didYouMean(meant)}`,
        about: { argument: [name], submodule: [] },
      };
    }
  },
});

function adviceOn({ renamedTo, removal, nearest }: UnsupportedArgument): string {
  if (renamedTo !== undefined) return `: there it is "${renamedTo}"`;
  if (removal) return ` (removed in ${removal.since}): ${removal.advice}`;
  return nearest === undefined ? "" : `: the nearest is "${nearest}"`;
}
