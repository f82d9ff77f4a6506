import { nodePoolStartsNothing } from "../../../server/rules/scaling/node-pool-starts-nothing";
import { textsOf } from "../../support/fixture";
import { testRule } from "../../support/rules";
import { nodeClass, nodePool, saying, workingCluster } from "../../support/scaling-texts";
import { eksModule, marking, release, resource, vpcModule } from "../../support/terraform-texts";

const [TYPE, ZONE, CAPACITY] = [
  "node.kubernetes.io/instance-type",
  "topology.kubernetes.io/zone",
  "karpenter.sh/capacity-type",
];
const LATE = ["karpenter.k8s.aws/instance-generation", "Gt", "5"];
const IN_VPC = [
  vpcModule('private_subnet_tags = { role = "nodes" }'),
  workingCluster(),
  nodeClass({ subnetSelectorTerms: [{ tags: { role: "nodes" } }] }),
];
const OF_AUTO_MODE = { nodeClassRef: { group: "eks.amazonaws.com", kind: "NodeClass", name: "default" } };
const AWAITING_CILIUM = nodePool([], {
  startupTaints: [{ key: "node.cilium.io/agent-not-ready", effect: "NoExecute" }],
});
const autoMode = (pools) => eksModule("21.10.0", `compute_config = { enabled = true, node_pools = [${pools}] }`);
const dead = (requirements, words) =>
  marking(nodePool(requirements), `key: ${requirements.at(-1)[0]}`, `warning: ${words}`);

testRule(nodePoolStartsNothing, {
  "finds types that another requirement rules out": dead(
    [[TYPE, "In", "t3.large", "m5.large"], LATE],
    "instance-generation Gt 5",
  ),
  "doubts a loose pool for Auto Mode beside one for Karpenter": {
    files: [
      workingCluster(),
      nodePool([]),
      {
        "auto.yaml": Object.values(textsOf(nodePool([], OF_AUTO_MODE)))
          .join("")
          .replace(/name: \w+/, "name: auto"),
      },
    ],
    says: "only Auto Mode serves",
    isInfo: true,
  },
  "accepts one type that is left": nodePool([[TYPE, "In", "t3.large", "m6i.large"], LATE]),
  "accepts a type that the tables lack": nodePool([[TYPE, "In", "t3.large", "m19x.large"], LATE]),
  "accepts values that overlap": nodePool([
    [CAPACITY, "In", "spot", "on-demand"],
    [CAPACITY, "NotIn", "spot"],
  ]),
  "finds a zone with no subnet": [...IN_VPC, dead([[ZONE, "In", "eu-west-1a"]], "eu-north-1a")],
  "accepts a zone with one": [...IN_VPC, nodePool([[ZONE, "In", "eu-west-1a", "eu-north-1b"]])],
  "finds a GPU in categories that have none": saying(
    nodePool([
      ["karpenter.k8s.aws/instance-category", "In", "c", "m"],
      ["karpenter.k8s.aws/instance-gpu-manufacturer", "In", "nvidia"],
    ]),
    "no instance has",
  ),
  "finds a limit of zero": saying(nodePool([], {}, { limits: { cpu: 0 } }), "limit of 0"),
  "finds a limit below the smallest type": saying(
    nodePool([[TYPE, "In", "m5.2xlarge"]], {}, { limits: { cpu: 4 } }),
    "limit of 4",
  ),
  "accepts a limit of one node": nodePool([[TYPE, "In", "m5.xlarge"]], {}, { limits: { cpu: 4, memory: "16Gi" } }),
  "finds Windows from a class of Linux": saying(
    [nodeClass(), nodePool([["kubernetes.io/os", "In", "windows"]])],
    "runs al2023",
  ),
  "shortens a lifetime on Auto Mode": saying(nodePool([], { ...OF_AUTO_MODE, expireAfter: "720h" }), "21 days", {
    "shorten-lifetime": { "NodePool-pool.yaml": /expireAfter: "?480h/ },
  }),
  "accepts the longest": nodePool([], { ...OF_AUTO_MODE, expireAfter: "503h", terminationGracePeriod: "1h" }),
  "finds no default class": saying([autoMode(""), nodePool([], OF_AUTO_MODE)], "only with a built-in pool"),
  "accepts it beside a built-in pool": [autoMode('"system"'), nodePool([], OF_AUTO_MODE)],
  "finds a startup taint that stays": saying([workingCluster(), AWAITING_CILIUM], "nothing installs Cilium"),
  "accepts one whose daemon is there": [
    workingCluster(),
    AWAITING_CILIUM,
    release("https://helm.cilium.io", "cilium", "1.18.0"),
  ],
  "finds a pool in Terraform with no Karpenter": saying(
    [workingCluster(), resource("kubectl_manifest", "pool", `yaml_body = <<-EOT\n${Object.values(nodePool())[0]}EOT`)],
    "nothing installs Karpenter",
  ),
});
