import { HELM_CONSTRAINTS, AWS_ONLY_PUBLISHER } from "../../facts/providers";
import { atLeast, parseConstraint } from "../../facts/version";
import type { Deployment } from "../../model/deployment";
import {
  convertHelmSyntax,
  type HelmBlock,
  helmBlocksOf,
  helmFormOf,
  misfitsOf,
} from "../../model/terraform/helm-syntax";
import { providerVersion } from "../../model/terraform/provider-versions";
import { constrainProvider } from "../../model/terraform/write-versions";
import { unreadSourcesOf, writtenCallsOf } from "../../model/terraform/written";
import type { Span } from "../../syntax/source";
import { Plan, type Upgrade } from "../../model/upgrades/plan";
import { noteLockFile, noteUnreadModules, replaceConstraint } from "./providers";

export const helmUpgrade: Upgrade = {
  subject: "version 2 of the helm provider",
  offersIn: (deployment) =>
    isOnVersion2(deployment)
      ? helmBlocksOf(deployment).map(({ place }) => ({
          header: place,
          title: "Upgrade the helm provider to version 3",
        }))
      : [],
  plan: (deployments) => Plan.together(deployments.filter(isOnVersion2).map(planRoot)),
};

function isOnVersion2(deployment: Deployment): boolean {
  return helmFormOf(deployment) === "blocks" || outdatedIn(deployment).length > 0;
}

function outdatedIn(deployment: Deployment): HelmBlock[] {
  return helmBlocksOf(deployment).filter((helm) => misfitsOf(helm, "arguments").length > 0);
}

function planRoot(deployment: Deployment): Plan {
  const plan = new Plan();
  const at = placeIn(deployment);
  if (!at) return plan;
  for (const { release, pin, label } of writtenCallsOf(deployment)) {
    // A module that does not ask for version 3 writes its settings as blocks.
    const least = parseConstraint(release?.providerConstraint("helm") ?? "", "provider")?.lowest ?? "";
    if (release?.providers.includes("helm") && !atLeast(least, "3.0.0"))
      plan.note(
        "alone",
        pin.place,
        `${label} is written for helm provider 2 at ${release.version}; change or replace it first.`,
      );
  }
  // Under provider 3, a block that it accepts has been converted already, and so have its readers.
  const blocks = helmFormOf(deployment) === "blocks" ? helmBlocksOf(deployment) : outdatedIn(deployment);
  const stubborn = blocks.find((helm) => !convertHelmSyntax([helm], "arguments"));
  const reason = `${stubborn?.label ?? "A helm block"} cannot be turned into arguments in the way that it is written.`;
  plan.write(convertHelmSyntax(blocks, "arguments"), stubborn?.place ?? at, reason);
  constrain(plan, deployment, at);

  plan.note("upgraded", at, "The helm provider: 2 to 3.");
  plan.note(
    "person",
    at,
    "Back up the state: provider 3 converts each release in it, and provider 2 cannot read the result.",
  );
  noteLockFile(plan, deployment, "helm", HELM_CONSTRAINTS.arguments);
  const unread = unreadSourcesOf(deployment).filter((source) => !AWS_ONLY_PUBLISHER.test(source));
  noteUnreadModules(plan, at, unread, "helm provider 3");
  return plan;
}

function placeIn(deployment: Deployment): Span | undefined {
  const { requirements, locked } = providerVersion(deployment, "helm");
  const blocks = helmBlocksOf(deployment);
  const provider = blocks.find(({ block }) => block.type === "provider") ?? blocks[0];
  return provider?.place ?? requirements[0]?.field.place ?? locked?.at;
}

/** Every module whose syntax changes must now ask for version 3. One with no upper bound keeps none. */
function constrain(plan: Plan, deployment: Deployment, at: Span): void {
  const top = deployment.root.module.directory;
  const changed = new Set([top, ...outdatedIn(deployment).map(({ module }) => module.directory)]);
  const own = providerVersion(deployment, "helm").requirements.filter(({ call }) => !call);
  const directoryOf = ({ field }: (typeof own)[number]): string => field.place.module?.directory ?? top;
  for (const requirement of own.filter(({ constraint }) => !atLeast(constraint.lowest ?? "", "3.0.0"))) {
    const { constraint, field } = requirement;
    if (constraint.highestMajor < 3) replaceConstraint(plan, field, HELM_CONSTRAINTS.arguments);
    else if (changed.has(directoryOf(requirement)))
      replaceConstraint(plan, field, constraint.hasUpperBound ? HELM_CONSTRAINTS.arguments : ">= 3.0");
  }
  if (own.some((requirement) => directoryOf(requirement) === top)) return;
  const patch = constrainProvider(deployment, "helm", HELM_CONSTRAINTS.arguments);
  plan.write(patch, at, "The root's constraint on the helm provider cannot be written.");
}
