import { nodeAgentMissesNodes } from "../../../server/rules/scaling/node-agent-misses-nodes";
import { testRule } from "../../support/rules";
import { deployment, manifest, saying, workingCluster } from "../../support/scaling-texts";
import { eksModule, release } from "../../support/terraform-texts";
import { bare } from "../traffic/support";

const shipper = (values) => release("https://fluent.github.io/helm-charts", "fluent-bit", "0.50.0", values);
const agent = (values) => release("https://aws.github.io/eks-charts", "aws-cloudwatch-metrics", "0.0.11", values);
const TAINTED = [
  eksModule(
    "21.3.0",
    'eks_managed_node_groups = { main = {}, batch = { labels = { tier = "batch" }, taints = { one = { key = "batch", effect = "NO_SCHEDULE" } } } }',
  ),
  deployment({ nodeSelector: { tier: "batch" }, tolerations: [{ operator: "Exists" }] }),
];

const INSIGHTS = '{ "kubernetes": {} }';
const TAIL = "[INPUT]\n  Name tail\n  Path /var/log/containers/*.log";
const mounting = (image, config, mountPath) => [
  workingCluster(),
  bare("v1", "ConfigMap", { data: { config } }, { namespace: "default" }),
  manifest(
    "apps/v1",
    "DaemonSet",
    "agent",
    {
      template: {
        spec: {
          hostNetwork: true,
          containers: [{ name: "agent", image, volumeMounts: [{ name: "config", mountPath }] }],
          volumes: [{ name: "config", configMap: { name: "web" } }],
        },
      },
      selector: {},
    },
    "default",
  ),
];

testRule(nodeAgentMissesNodes, {
  "lets a shipper onto a workload's nodes": saying([...TAINTED, shipper()], "taint batch", {
    "add-toleration": { "chart.tf": /key += "batch"/ },
  }),
  "accepts one that chooses its nodes": [...TAINTED, shipper('{ nodeSelector = { tier = "web" } }')],
  "finds only Fargate": saying(
    [eksModule("21.3.0", 'fargate_profiles = { all = { selectors = [{ namespace = "*" }] } }'), shipper()],
    "only Fargate",
  ),
  "finds an agent with no metadata": saying([workingCluster(), agent()], "instance metadata"),
  "accepts it on the host's network": [workingCluster(), agent("{ hostNetwork = true }")],
  "finds an agent that does not mount the node": saying(
    mounting("amazon/cloudwatch-agent", INSIGHTS, "/etc/agent"),
    "/rootfs",
  ),
  "accepts one that does": mounting("amazon/cloudwatch-agent", INSIGHTS, "/rootfs"),
  "accepts one that only takes StatsD": mounting("amazon/cloudwatch-agent", '{ "statsd": {} }', "/etc/agent"),
  "finds a shipper that does not mount the logs": saying(
    mounting("fluent/fluent-bit", TAIL, "/var/lib/docker"),
    "/var/log",
  ),
  "accepts one that mounts a part of them": mounting("fluent/fluent-bit", TAIL, "/var/log/containers"),
});
