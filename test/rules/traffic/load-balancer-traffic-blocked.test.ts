import { loadBalancerTrafficBlocked } from "../../../server/rules/traffic/load-balancer-traffic-blocked";
import { testRule } from "../../support/rules";
import { alb, chart, CLUSTER, CONTROLLER, ingress, service } from "./support";

const group = (rules) => ({
  "alb.tf": `resource "aws_security_group" "alb" {\n  vpc_id = module.vpc.vpc_id\n  tags   = { Name = "shop-alb" }\n${rules}}\n`,
});
const rule = (type) =>
  `\n  ${type} {\n    protocol    = "tcp"\n    from_port   = 0\n    to_port     = 65535\n    cidr_blocks = ["0.0.0.0/0"]\n  }\n`;
const guarded = (rules, annotations) => [
  CLUSTER,
  CONTROLLER,
  group(rules),
  service({}, { type: "ClusterIP" }),
  ingress(alb({ "target-type": "ip", "security-groups": "shop-alb", ...annotations })),
];
const proxied = (targetPort, cluster = CLUSTER) => [
  cluster,
  chart("ingress-nginx", { controller: { service: { externalTrafficPolicy: "Local" } } }),
  service({}, { type: "ClusterIP", ports: [{ port: 80, targetPort }] }),
  ingress({}, { className: "nginx" }),
];
const ONE_NODE = { ...CLUSTER, "eks-21.tf": CLUSTER["eks-21.tf"].replace("min_size = 2, desired_size = 2, ", "") };

testRule(loadBalancerTrafficBlocked, {
  "finds a group that admits no client": { files: guarded(rule("egress")), says: "nothing reaches the load balancer" },
  "finds one that sends nothing": { files: guarded(rule("ingress")), says: "has no egress rule", fixed: {} },
  "finds a low port behind nginx": { files: proxied(80), says: "its own members on port 80" },
  "only notes it with one node": {
    files: proxied(80, ONE_NODE),
    says: "once the cluster has a second node",
    isInfo: true,
  },
  "finds it where an autoscaler adds nodes": {
    files: [
      ...proxied(80, ONE_NODE),
      {
        "scaler.tf":
          'resource "helm_release" "scaler" {\n  name       = "scaler"\n  repository = "https://kubernetes.github.io/autoscaler"\n  chart      = "cluster-autoscaler"\n}\n',
      },
    ],
    says: "whenever their pod is on another node",
  },
  "accepts rules that the controller manages": guarded(rule("ingress") + rule("egress"), {
    "manage-backend-security-group-rules": "true",
  }),
  "accepts a high port behind nginx": proxied(8080),
});
