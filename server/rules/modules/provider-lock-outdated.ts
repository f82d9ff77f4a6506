import { HASHICORP_PROVIDERS } from "../../facts/providers";
import { mayBeLifted } from "../../model/terraform/conflicts";
import { providerVersion, scriptDiscardingLock } from "../../model/terraform/provider-versions";
import { releaseNameOf } from "../../model/terraform/published";
import { defineRule } from "../rule";

const locking = (version: string): string => `
  terraform {
    required_providers {
      aws = { source = "hashicorp/aws", version = "~> 6.0" }
    }
  }

  provider "aws" {
    region = "eu-north-1"
  }

  #- .terraform.lock.hcl
  provider "registry.terraform.io/hashicorp/aws" {
    version = "${version}"
  }
`;

export const providerLockOutdated = defineRule({
  id: "provider-lock-outdated",
  scope: "root",
  severity: "warning",
  page: () => ({
    summary: "The lock file holds a provider at a version that a constraint rules out.",
    why: `\`terraform init\` never moves a locked provider by itself, so it fails after a constraint or a module has been raised. Run
      \`terraform init -upgrade\`, and commit the lock file.`,
    exceptions:
      "Silent where no version meets the constraints, which is a fault of its own, in a module that is not a root, and where a script deletes the lock file just before `init`.",
    symptoms: [
      {
        example:
          "locked provider registry.terraform.io/hashicorp/aws 4.62.0 does not match configured version constraint",
        pattern: /locked provider \S{1,80}\/(?<provider>[\w-]+) \S+ does not match configured version constraint/,
        cause: "sole",
      },
    ],
    outsideTheFiles: "`terraform providers` lists the constraint of each module.",
    examples: { bad: locking("5.100.0"), good: locking("6.28.0") },
    references: ["https://developer.hashicorp.com/terraform/language/files/dependency-lock"],
  }),
  fixes: {},

  *check({ root }) {
    for (const provider of root.isRoot ? HASHICORP_PROVIDERS : []) {
      const { locked, requirements, constraint } = providerVersion(root, provider);
      const unmet =
        locked && requirements.find((each) => !each.constraint.allows(locked.version) && !mayBeLifted(each));
      if (!locked || !unmet || constraint.isEmpty || scriptDiscardingLock(root)) continue;
      const { text, field, call } = unmet;
      yield {
        subject: { label: `provider "${provider}"`, place: field.place },
        at: field.place,
        message: `Init will fail, because the lock file holds the ${provider} provider at ${locked.version}, and ${call?.release ? `release ${releaseNameOf(call)} of ${call.label}` : "this configuration"} needs "${text}". Run terraform init -upgrade.`,
        related: [{ at: locked.at, message: "The locked version." }],
        about: { provider: [provider] },
      };
    }
  },
});
