import { once } from "../../common/memo";
import { rangesByMinor } from "../charts/rows";
import type { Component } from "../component";
import { ignoredWhile, largeDefinitions, off, type Pitfall } from "../pitfalls/pitfall";
import type { Need, Usage } from "../rights";
import { kedaConstraints } from "../schemas/constraints/keda";

/** Source: `pkg/scalers` of kedacore/keda. */
export const SCALER_ACTIONS: ReadonlyMap<string, string> = new Map([
  ["aws-sqs-queue", "sqs:GetQueueAttributes"],
  ["aws-cloudwatch", "cloudwatch:GetMetricData"],
  ["aws-kinesis-stream", "kinesis:DescribeStreamSummary"],
  ["aws-dynamodb", "dynamodb:Query"],
  ["aws-dynamodb-streams", "dynamodb:DescribeStream"],
]);

const OWN_ROLE: Usage = {
  kinds: ["TriggerAuthentication", "ClusterTriggerAuthentication"],
  has: { "spec.podIdentity.provider": "aws" },
  keeps: { "spec.podIdentity.identityOwner": "keda" },
  lacks: ["spec.podIdentity.roleArn", "spec.secretTargetRef"],
};

/** With this provider, the trigger's own `identityOwner` decides. */
const OLD_PROVIDER: Usage = {
  kinds: OWN_ROLE.kinds,
  has: { "spec.podIdentity.provider": "aws-eks" },
  lacks: ["spec.secretTargetRef"],
};

/** The operator calls AWS as itself when the trigger says so, or the authentication that it names. */
function scaling([type, action]: [string, string]): Need[] {
  const trigger = { kinds: ["ScaledObject", "ScaledJob"], at: "spec.triggers.*" };
  const uses: Usage[] = [
    { ...trigger, has: { type, "metadata.identityOwner": "operator" }, lacks: ["authenticationRef.name"] },
    {
      ...trigger,
      has: { type, "metadata.identityOwner": "operator" },
      names: { name: "authenticationRef.name", usage: OLD_PROVIDER },
    },
    { ...trigger, has: { type }, names: { name: "authenticationRef.name", usage: OWN_ROLE } },
  ];
  return uses.map((when) => ({ when, actions: [action], resource: "*", effect: "the trigger scales nothing" }));
}

export default {
  name: "keda",
  reliesOn: ["metrics-server"],
  repository: /kedacore/,
  chart: {
    repository: "kedacore/charts",
    directories: ["keda"],
    tagPrefix: "v",
    since: "2.8.0",
    imageTag: ["image", "keda", "tag"],
  },
  signature: /ScaledObject|ScaledJob|scale_handler/,
  account: {
    path: ["serviceAccount", "operator"],
    name: "keda-operator",
    former: { path: ["serviceAccount"], before: "2.14.0" },
    role: { path: ["podIdentity", "aws", "irsa", "roleArn"], switch: ["podIdentity", "aws", "irsa", "enabled"] },
  },
  rights: { needs: [...SCALER_ACTIONS].flatMap(scaling) },
  needs: once((): readonly Pitfall[] => [
    ignoredWhile(off("podIdentity.aws.irsa.enabled"), ["podIdentity.aws.irsa.roleArn"]),
  ]),
  pitfalls: once((): readonly Pitfall[] => [{ ...largeDefinitions("crds.install"), since: "2.15.2" }]),
  hasService: true,
  webhooks: [
    {
      port: 6443,
      portValue: ["service", "portHttpsTarget"],
      hostNetwork: ["metricsServer", "useHostNetwork"],
      effect: "its scalers get no metrics",
      domains: ["k8s.io"],
      before: "2.20.0",
    },
    {
      port: 6443,
      portValue: ["service", "portHttpsTarget"],
      hostNetwork: ["metricsServer", "useHostNetwork"],
      effect: "its scalers get no metrics",
      domains: ["k8s.io"],
      since: "2.20.0",
      switch: { path: ["metricsServer", "enabled"], isOn: true },
    },
    {
      since: "2.10.0",
      port: 9443,
      portValue: ["webhooks", "port"],
      hostNetwork: ["webhooks", "useHostNetwork"],
      switch: { path: ["webhooks", "enabled"], isOn: true },
      failsOpen: true,
      effect: "its objects go unvalidated",
      domains: ["keda.sh"],
    },
  ],
  resources: {
    groups: ["keda.sh"],
    source: {
      repository: "kedacore/charts",
      tagPrefix: "v",
      since: "2.8.0",
      files: /^keda\/templates\/.*crd-.*(scaled|trigger).*\.yaml$/,
      omit: /\.(jobTargetRef|azureKeyVault|gcpSecretManager|hashiCorpVault)$/,
    },
    constraints: kedaConstraints,
  },
  pods: [{ path: ["operator"], shared: ["tolerations"] }],
  // Source: `products/keda.md` of endoflife-date/endoflife.date.
  kubernetes: rangesByMinor([
    ["2.8", "1.17", "1.25"],
    ["2.9", "1.23", "1.25"],
    ["2.10", "1.24", "1.26"],
    ["2.11", "1.25", "1.27"],
    ["2.12", "1.26", "1.28"],
    ["2.13", "1.27", "1.29"],
    ["2.14", "1.27", "1.29"],
    ["2.15", "1.28", "1.30"],
    ["2.16", "1.29", "1.31"],
    ["2.17", "1.30", "1.32"],
    ["2.18", "1.31", "1.33"],
    ["2.19", "1.32", "1.34"],
    ["2.20", "1.33", "1.35"],
  ]),
} satisfies Component;
