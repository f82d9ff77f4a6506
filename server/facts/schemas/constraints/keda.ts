import { once } from "../../../common/memo";
import type { Constraint } from "../constraint";

const OBJECT = { kinds: ["ScaledObject"] };
const TRIGGER = { kinds: ["ScaledObject", "ScaledJob"], in: "spec.triggers", effect: "KEDA cannot build the scaler" };
const IDENTITY = { kinds: ["TriggerAuthentication", "ClusterTriggerAuthentication"], in: "spec.podIdentity" };

/** The keys of `metadata` that a scaler has no default for. Those joined by `|` stand in for one another. */
const REQUIRED_METADATA = {
  "aws-sqs-queue": "queueURL|queueURLFromEnv",
  "aws-cloudwatch": `targetMetricValue minMetricValue namespace|expression metricName|expression dimensionName|expression
    dimensionValue|expression`,
  "aws-dynamodb": "tableName keyConditionExpression expressionAttributeNames expressionAttributeValues targetValue",
  "aws-dynamodb-streams": "tableName",
  "aws-kinesis-stream": "streamName",
  cron: "start end timezone desiredReplicas",
  cpu: "value",
  memory: "value",
  prometheus: "serverAddress query threshold",
};

const SCALERS = `activemq apache-kafka aws-cloudwatch aws-dynamodb aws-dynamodb-streams aws-kinesis-stream aws-sqs-queue cpu cron
  datadog elasticsearch external external-push kafka kubernetes-workload memory metrics-api mongodb mssql mysql postgresql
  prometheus rabbitmq redis redis-streams`.split(/\s+/);

const NUMBERS = ["queueLength", "activationQueueLength", "targetMetricValue", "minMetricValue", "threshold", "desiredReplicas"];

const OF_AWS = { type: /^aws-/, authenticationRef: false };
const OF_RESOURCE = { type: /^(cpu|memory)$/ };

/** Source: `pkg/scalers` and `apis/keda/v1alpha1` in kedacore/keda. */
export const kedaConstraints = once((): readonly Constraint[] => [
  ...Object.entries(REQUIRED_METADATA).flatMap(([type, keys]) =>
    keys.split(/\s+/).map((key): Constraint => {
      const [first = "", ...others] = key.split("|").map((each) => `metadata.${each}`);
      return { ...TRIGGER, when: { type }, needs: [first, ...others] };
    }),
  ),
  { ...TRIGGER, when: OF_AWS, needs: ["metadata.awsRegion"] },
  {
    ...TRIGGER,
    when: { ...OF_AWS, "metadata.identityOwner": false },
    needs: ["authenticationRef", "metadata.awsAccessKeyIDFromEnv", "metadata.awsAccessKeyID"],
    effect: "KEDA has no credentials for it, whatever role its operator has",
  },
  {
    ...TRIGGER,
    when: OF_AWS,
    field: "metadata.identityOwner",
    pattern: /^(?!pod$)/,
    form: "operator where there is no authenticationRef",
    whenObject: { "spec.triggers.metadata.awsAccessKeyIDFromEnv": false, "spec.triggers.metadata.awsAccessKeyID": false },
    effect: "KEDA has no credentials for it",
  },
  {
    ...TRIGGER,
    field: "type",
    pattern: /^(?!(aws-)?sqs$|sqs-queue$)/,
    form: "aws-sqs-queue",
    respell: [/.+/, "aws-sqs-queue"],
  },
  { ...TRIGGER, field: "type", values: SCALERS, mayGrow: true },
  {
    ...TRIGGER,
    field: "metadata.queueURL",
    pattern: /^(?!arn:)/,
    form: "the queue's URL or its name",
    respell: [/^arn:aws:sqs:([\w-]+):(\d+):/, "https://sqs.$1.amazonaws.com/$2/"],
    effect: "KEDA does not find the queue",
  },
  {
    ...TRIGGER,
    field: "metadata.awsRegion",
    pattern: /^(?![a-z]+-[a-z]+-\d[a-z]$)/,
    form: "a region, not a zone",
    respell: [/[a-z]$/, ""],
  },
  ...NUMBERS.map((key) => ({ ...TRIGGER, field: `metadata.${key}`, pattern: /^(?!\d[\d.]*[%A-Za-df-z])/, form: "a plain number" })),
  {
    ...TRIGGER,
    when: { type: "aws-cloudwatch" },
    field: "metadata.metricStatPeriod",
    atMost: "metadata.metricCollectionTime",
  },
  ...["start", "end"].map((key) => ({
    ...TRIGGER,
    when: { type: "cron" },
    field: `metadata.${key}`,
    pattern: /^(CRON_)?TZ=|^\s*(\S+ +){4}\S+\s*$/,
    form: "a cron schedule of five fields",
  })),
  {
    ...TRIGGER,
    when: { type: "prometheus" },
    field: "metadata.serverAddress",
    pattern: /^https?:\/\//,
    form: "an address that begins with http:// or https://",
    respell: [/^(?=.*:(9090|80)$)/, "http://"],
    effect: "KEDA gets no metric",
  },
  { ...TRIGGER, when: OF_RESOURCE, needs: ["metricType", "metadata.type"] },
  {
    ...TRIGGER,
    when: OF_RESOURCE,
    since: "2.18.0",
    refuses: "metadata.type",
    advice: "from 2.18 it is the trigger's metricType",
  },
  {
    ...TRIGGER,
    when: { ...OF_RESOURCE, metricType: "Utilization" },
    field: "metadata.value",
    pattern: /^\d+$/,
    form: "a whole number, with no unit",
    respell: [/%$/, ""],
  },
  { ...TRIGGER, when: OF_RESOURCE, field: "metricType", values: ["Utilization", "AverageValue"] },
  {
    ...TRIGGER,
    when: { type: /^(?!cpu$|memory$)/ },
    field: "metricType",
    pattern: /^(?!Utilization$)/,
    form: "AverageValue or Value for this type",
  },
  { ...OBJECT, in: "spec", field: "idleReplicaCount", atMost: "minReplicaCount", isStrict: true },
  { ...OBJECT, in: "spec", when: { idleReplicaCount: true }, needs: ["minReplicaCount"] },
  {
    ...OBJECT,
    in: "spec.scaleTargetRef",
    when: { kind: /^(Deployment|StatefulSet)$/ },
    field: "apiVersion",
    pattern: /^apps\/|\./,
    form: "apps/v1",
    respell: [/.+/, "apps/v1"],
    effect: "KEDA does not find its target",
  },
  { ...IDENTITY, when: { identityOwner: "workload" }, refuses: "roleArn", advice: "it goes only with the identityOwner keda" },
]);
