import { listOf } from "../../common/wording";
import type { Place } from "../../evaluate/value";
import { correct } from "../../fixes/write";
import { isLoose } from "../../model/gitops/delivered";
import { obstacleOfPool, type PoolObstacle } from "../../model/karpenter/dead-pools";
import { poolsOf } from "../../model/karpenter/pools";
import { requirementText } from "../../model/karpenter/requirements";
import { nodeClassExample, nodePoolExample } from "../nodes/examples";
import { defineRule } from "../rule";

const ofFamily = (family: string): string =>
  nodeClassExample() +
  nodePoolExample(`- { key: kubernetes.io/arch, operator: In, values: [arm64] }
          - { key: karpenter.k8s.aws/instance-family, operator: In, values: [${family}] }`);

export const nodePoolStartsNothing = defineRule({
  id: "node-pool-starts-nothing",
  severity: "warning",
  page: () => ({
    summary: "No node can come from a pool of Karpenter or of Auto Mode.",
    why: `The pool is accepted, and pods stay Pending. Its requirements rule each other out, or leave none of the instance types
      that it names, or ask for zones in which its class has no subnet. Or its class is of the wrong kind: Auto Mode serves only
      \`NodeClass\`, and Karpenter only \`EC2NodeClass\`. Or its limit is below its smallest instance, its image is of another
      system, or nothing removes a startup taint. Auto Mode has no class \`default\` without a built-in pool, and refuses nodes that
      live longer than 21 days.`,
    exceptions: `Silent on instance types and families that the tables lack, on pools that only set bounds,
      and when another root may install Karpenter. A limit of zero is an info beside other pools, since that is how one is parked.
      So is a loose pool for Auto Mode beside pools for Karpenter, which may be meant for another cluster.`,
    symptoms: [
      {
        example: "skipping, nodepool requirements filtered out all instance types",
        pattern: /requirements filtered out all instance types|no instance type (satisfied|met|which had)/,
        cause: "usual",
      },
      {
        example: "all available instance types exceed limits for nodepool",
        pattern: /all available instance types exceed limits|resource usage (of \S+ )?exceeds limit/,
        cause: "usual",
      },
      {
        example: "the sum of expireAfter and terminationGracePeriod (defaulted to 24h) may not exceed 21 days",
        pattern: /sum of expireAfter and terminationGracePeriod/,
        cause: "sole",
      },
    ],
    outsideTheFiles:
      "`kubectl describe nodepool` gives its conditions. An instance type may also be missing from just your zones.",
    examples: { bad: ofFamily("m7i"), good: ofFamily("m7g") },
    references: ["https://karpenter.sh/docs/concepts/nodepools/"],
  }),
  fixes: {
    "shorten-lifetime": { safety: "unsafe", description: "Sets the longest `expireAfter` that Auto Mode takes." },
  },

  *check(stack) {
    for (const pool of poolsOf(stack)) {
      const obstacle = obstacleOfPool(pool);
      if (!obstacle) continue;
      const [at = pool.object.place, reason] = describe(obstacle);
      const { object } = pool;
      const outcome = obstacle.kind === "startup taint" ? "start no node that takes pods" : "start no node";
      const isParked = obstacle.kind === "limit" && obstacle.field.number() === 0 && poolsOf(stack).items.length > 1;
      // Beside pools for Karpenter, a loose pool for Auto Mode is most likely meant for another cluster.
      const isAlternative =
        obstacle.kind === "no Auto Mode" &&
        isLoose(stack, object.place.file) &&
        poolsOf(stack).items.some(({ spec }) => spec.get("nodeClassRef", "kind").is("EC2NodeClass"));
      yield {
        subject: object,
        at,
        severity: isParked || isAlternative ? "info" : undefined,
        message: `${object.label} will ${outcome}, as ${reason}.`,
        fixes: () =>
          obstacle.kind === "lifetime" && obstacle.hours > 0
            ? [
                {
                  id: "shorten-lifetime",
                  title: `Expire after ${obstacle.hours}h`,
                  patch: correct(obstacle.field, `${obstacle.hours}h`),
                },
              ]
            : [],
      };
    }
  },
});

function describe(obstacle: PoolObstacle): [at: Place | undefined, reason: string] {
  switch (obstacle.kind) {
    case "no Karpenter":
      return [
        obstacle.field.place,
        "nothing installs Karpenter, and Auto Mode takes a NodeClass in place of an EC2NodeClass",
      ];
    case "not installed":
      return [undefined, "nothing installs Karpenter: the EKS module's submodule makes only its roles and its queue"];
    case "no Auto Mode":
      return [obstacle.field.place, "only Auto Mode serves a NodeClass, and its cluster has that off"];
    case "no default class":
      return [obstacle.field.place, "EKS makes the class default only with a built-in pool, and its cluster has none"];
    case "lifetime":
      return [obstacle.field.place, "Auto Mode refuses an expireAfter that exceeds 21 days with the grace period"];
    case "limit": {
      const { field } = obstacle;
      return [
        field.place,
        `none of its instance types fits under its ${field.name ?? ""} limit of ${field.string() ?? ""}`,
      ];
    }
    case "system":
      return [
        obstacle.requirement.field.place,
        `it asks for ${requirementText(obstacle.requirement)}, and its class runs ${obstacle.family}`,
      ];
    case "startup taint":
      return [obstacle.field.place, `nothing installs ${obstacle.daemon}, which would remove this startup taint`];
    case "few values":
      return [obstacle.field.place, "a requirement lists fewer values than its minValues"];
    case "requirements": {
      const { requirements } = obstacle;
      return [requirements.at(-1)?.field.place, `no instance has ${requirements.map(requirementText).join(" and ")}`];
    }
    case "zones": {
      const { requirement, zones } = obstacle;
      return [
        requirement.field.place,
        `it asks for ${requirementText(requirement)}, and its subnets are in ${listOf(zones)}`,
      ];
    }
  }
}
