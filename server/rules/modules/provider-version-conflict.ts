import { alignProvider, conflictsOf } from "../../model/terraform/conflicts";
import type { ProviderRequirement } from "../../model/terraform/provider-versions";
import { defineRule } from "../rule";
import { eksCall } from "./examples";

const requiring = (version: string): string => `
  terraform {
    required_providers {
      aws = {
        source  = "hashicorp/aws"
        version = "${version}"
      }
    }
  }
${eksCall("~> 21.0", "name")}`;

export const providerVersionConflict = defineRule({
  id: "provider-version-conflict",
  severity: "error",
  summary: "No version of a provider meets the constraints of the root and of all its modules.",
  why: `Terraform picks the newest release of each module in range, and only then one version of each provider for all of
    them. It does not go back to an older module, so a new release that needs a newer provider stops \`terraform init\`.`,
  exceptions: "Silent when the constraints overlap at all, even if a module breaks on the version that they select.",
  symptoms: [
    {
      example:
        "Could not retrieve the list of available versions for provider hashicorp/aws: no available releases match the given constraints ~> 5.0, >= 6.0.0",
      pattern:
        /(?:provider [\w./-]{1,80}\/(?<provider>[\w-]{1,40}): )?no available releases match the given constraints/,
      cause: "sole",
    },
    {
      example:
        "locked provider registry.terraform.io/hashicorp/aws 5.99.1 does not match configured version constraint >= 6.0.0",
      pattern: /(?:\/(?<provider>[\w-]{1,40}) [\d.]{1,20} )?does not match configured version constraint/,
      cause: "usual",
    },
  ],
  outsideTheFiles: `Run \`terraform providers\` to list every module's constraint. If only the lock file is behind, run
    \`terraform init -upgrade\`.`,
  examples: { bad: requiring("~> 5.0"), good: requiring("~> 6.28") },
  fixes: {
    "align-provider-version": {
      safety: "unsafe",
      description: `Moves the root's constraint to the major that all modules work with, and rewrites helm's syntax to
        match. Your own resources may need changes for that major. Not offered when two modules conflict.`,
    },
  },
  references: ["https://github.com/terraform-aws-modules/terraform-aws-eks/issues/3386"],
  *check(deployment) {
    for (const conflict of conflictsOf(deployment)) {
      const { provider, requirement, rivals } = conflict;
      const at = requirement.field.place;
      const sides = [requirement, ...rivals.slice(0, 1)].map(describe).join(" and ");
      yield {
        subject: { label: `provider "${provider}"`, place: at },
        at,
        message: `Init will fail, because no version of the ${provider} provider meets both ${sides}.`,
        related: rivals.map((rival) => ({ at: rival.field.place, message: `Conflicts: ${describe(rival)}.` })),
        fixes: () => {
          const aligned = alignProvider(deployment, conflict);
          return (
            aligned && [
              {
                id: "align-provider-version",
                title: `Require ${provider} provider ${aligned.text}`,
                patch: aligned.patch,
              },
            ]
          );
        },
        about: { provider: [provider] },
      };
    }
  },
});

function describe({ text, call, field }: ProviderRequirement): string {
  if (!call?.release) return `"${text}" of ${field.keyPlace.module?.call?.address ?? "this configuration"}`;
  const reason = call.release.version === call.resolution.installed ? "" : ", the newest that accepts its arguments";
  return `"${text}" of ${call.label} (release ${call.release.version}${reason})`;
}
