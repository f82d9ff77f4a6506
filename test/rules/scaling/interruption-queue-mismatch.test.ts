import { interruptionQueueMismatch } from "../../../server/rules/scaling/interruption-queue-mismatch";
import { testRule } from "../../support/rules";
import { marking, release, resource } from "../../support/terraform-texts";

const MODULE = {
  "karpenter.tf": `module "karpenter" {\n  source  = "terraform-aws-modules/eks/aws//modules/karpenter"\n  version = "21.10.0"\n\n  cluster_name = "books"\n}\n`,
};
const given = (queue) =>
  release("oci://public.ecr.aws/karpenter", "karpenter", "1.9.0", `{ settings = { interruptionQueue = ${queue} } }`);

const own = (more) => [
  given("aws_sqs_queue.spot.name"),
  resource("aws_sqs_queue", "spot", more),
  resource(
    "aws_cloudwatch_event_rule",
    "spot",
    'event_pattern = jsonencode({ detail-type = ["EC2 Spot Instance Interruption Warning"] })',
  ),
  resource("aws_cloudwatch_event_target", "spot", "arn = aws_sqs_queue.spot.arn"),
];

const hooked = (tag) => [
  release(
    "https://aws.github.io/eks-charts",
    "aws-node-termination-handler",
    "0.16.0",
    `{ queueURL = aws_sqs_queue.spot.url, image = { tag = "v${tag}" } }`,
  ),
  resource("aws_sqs_queue", "spot", 'name = "spot"'),
  resource("aws_autoscaling_lifecycle_hook", "drain", "notification_target_arn = aws_sqs_queue.spot.arn"),
];

testRule(interruptionQueueMismatch, {
  "takes the module's name": {
    files: [MODULE, marking(given('"books"'), '"books"', "warning: Karpenter-books")],
    fixed: { "name-queue": { "chart.tf": /"Karpenter-books"/ } },
  },
  "accepts the module's output": [MODULE, given("module.karpenter.queue_name")],
  "accepts a queue that is made elsewhere": [given('"books"'), resource("aws_sqs_queue", "orders", 'name = "orders"')],
  "finds a queue with no policy": { files: own(""), says: "has no policy" },
  "finds a key that EventBridge cannot use": { files: own('kms_master_key_id = "alias/aws/sqs"'), says: "own key" },
  "accepts a policy beside it": [
    ...own(""),
    resource("aws_sqs_queue_policy", "spot", "queue_url = aws_sqs_queue.spot.url"),
  ],
  "finds a hook that an old handler cannot read": { files: hooked("1.13.1"), says: "posts straight" },
  "accepts it with a later one": hooked("1.15.0"),
});
