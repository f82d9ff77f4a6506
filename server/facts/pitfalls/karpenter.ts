import { once } from "../../common/memo";
import { type Condition, type Pitfall, turnedOff } from "./pitfall";

const EXITS = "so Karpenter will stop as soon as it starts";

/** In 1.0 the CRDs in the chart's own folder send conversions to the Service `karpenter` in kube-system, whatever the release is. */
function conversion(when: Condition, because: string): Pitfall {
  return {
    settings: [],
    since: "1.0.1",
    before: "1.1.0",
    when: [when, { unless: "has CRDs from elsewhere" }],
    says: ({ subject }) =>
      `The CRDs of ${subject} call a webhook at karpenter.kube-system and ${because}, so objects of v1beta1 cannot be converted. Install them from the chart karpenter-crd.`,
    error: "conversion webhook for karpenter",
    reliedOnBy: { kind: "NodePool", field: ["apiVersion"], is: "karpenter.sh/v1beta1" },
    severity: "warning",
  };
}

/** Sources: `pkg/operator/options` in Karpenter and in its AWS provider, and the guide to the migration to v1. */
export const karpenterPitfalls = once((): readonly Pitfall[] => [
  {
    settings: ["logLevel"],
    isNot: /^(debug|info|error|)$/,
    since: "0.33.0",
    says: ({ subject, value }) => `${subject} has the logLevel ${value}, which is not debug, info or error, ${EXITS}.`,
    error: "invalid LOG_LEVEL",
    cure: { among: ["debug", "info", "error"] },
  },
  {
    settings: ["settings.clusterEndpoint", "settings.aws.clusterEndpoint", "clusterEndpoint"],
    is: /^(arn:|[\w.-]+\.amazonaws\.com$)/,
    says: ({ subject, setting }) => `${setting} of ${subject} is not an address that begins with https://, ${EXITS}.`,
    error: "cluster endpoint URL is not valid",
  },
  {
    settings: ["settings.aws.defaultInstanceProfile", "aws.defaultInstanceProfile"],
    is: /^arn:/,
    severity: "warning",
    says: ({ subject, setting }) => `${setting} of ${subject} is an ARN and must be a name, so no node will start.`,
    error: "Invalid IAM Instance Profile name",
  },
  conversion({ if: "runs outside kube-system" }, "it runs in another namespace"),
  conversion(turnedOff("webhook.enabled"), "webhook.enabled is false"),
]);
