import { nodeTrafficBlocked } from "../../../server/rules/network/node-traffic-blocked";
import { testRule } from "../../support/rules";
import { nodeClass, workingCluster } from "../../support/scaling-texts";
import { marking, resource } from "../../support/terraform-texts";
import { CLUSTER, deployment, object, service } from "../traffic/support";

const fargate = (namespace) => `fargate_profiles = {\n  jobs = { selectors = [{ namespace = "${namespace}" }] }\n}`;
const selecting = (tags) => nodeClass({ securityGroupSelectorTerms: [{ tags }] });
const TAGGED = workingCluster({ more: 'node_security_group_tags = { role = "nodes" }' });
const admitting = (protocol) =>
  resource(
    "aws_vpc_security_group_ingress_rule",
    "dns",
    `security_group_id = module.eks.node_security_group_id\n\nreferenced_security_group_id = module.eks.cluster_primary_security_group_id\n\nip_protocol = "${protocol}"\nfrom_port   = 53\nto_port     = 53`,
  );
const WITH_FARGATE = workingCluster({ more: fargate("jobs") });

function calling(targetPort, more = {}) {
  const containers = [{ name: "shop", image: "shop:1", env: [{ name: "WEB_URL", value: "http://web" }] }];
  return [
    CLUSTER,
    deployment(),
    service(undefined, { type: "ClusterIP", ports: [{ port: 80, targetPort }] }),
    object("apps/v1", "Deployment", { template: { spec: { containers, ...more } } }, { name: "shop" }),
  ];
}

testRule(nodeTrafficBlocked, {
  "admits a class with the primary group": {
    files: [TAGGED, marking(selecting({ "aws:eks:cluster-name": "books" }), "general", "warning: CoreDNS")],
    fixed: { "admit-nodes": { "eks.tf": /ip_protocol += "udp"/ } },
  },
  "accepts a class with the nodes' group": [TAGGED, selecting({ role: "nodes" })],
  "accepts a class with a group that is not in the files": [TAGGED, selecting({ role: "others" })],
  "accepts a rule for UDP": [WITH_FARGATE, admitting("udp")],
  "finds a rule for TCP alone": [marking(WITH_FARGATE, "jobs", "warning"), admitting("tcp")],
  "accepts nodes that carry the primary group": workingCluster({
    group: "attach_cluster_primary_security_group = true",
    more: fargate("jobs"),
  }),
  "accepts a profile for Karpenter alone": workingCluster({ more: fargate("karpenter") }),
  "finds a call to a low port of another workload": { files: calling(80), says: "Deployment shop times out" },
  "accepts a call that a mesh may tunnel": [...calling(80), { "install.sh": "linkerd install | kubectl apply -f -" }],
  "accepts a call to a high port": calling(8080),
  "accepts a caller that an affinity places": calling(80, { affinity: { podAffinity: {} } }),
});
