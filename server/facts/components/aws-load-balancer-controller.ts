import { once } from "../../common/memo";
import type { Need } from "../rights";
import type { Component } from "../component";
import { lbControllerConstraints } from "../schemas/constraints/others";
import { CREATE_LOAD_BALANCER, DESCRIBE_LISTENER_ATTRIBUTES, DESCRIBE_ROUTE_TABLES } from "../policies";
import { type Pitfall, serviceMonitor } from "../pitfalls/pitfall";

const ELB = "elasticloadbalancing";
const [READ, MODIFY] = [`${ELB}:DescribeListeners`, `${ELB}:ModifyLoadBalancerAttributes`];

function late(since: string, action: string, beside: string): Need {
  return { since, actions: [action], beside, resource: "*", effect: "a feature fails", isOptional: true };
}

/** AWS began to ask for this in 2023, of every release. */
function tagging(kind: string): Need {
  return {
    since: "2.0.0",
    actions: [`${ELB}:AddTags`],
    effect: "it can create no load balancer with its tags",
    resource: `${ELB}:*:*:${kind}/*`,
    sends: ["aws:RequestTag/elbv2.k8s.aws/cluster"],
    condition: { StringEquals: { [`${ELB}:CreateAction`]: ["CreateTargetGroup", "CreateLoadBalancer"] } },
  };
}

export default {
  name: "aws-load-balancer-controller",
  signature:
    /elbv2\.k8s\.aws|Failed ?(?:[Bb]uild|[Dd]eploy) ?[Mm]odel|aws-load-balancer-|alb\.ingress\.|TargetGroupBinding|initialize AWS cloud/,
  aliases: ["load-balancer-controller", "lb-controller", "alb-controller"],
  repository:
    /aws\.github\.io\/eks-charts|github\.com\/aws\/eks-charts|^(eks|eks-charts|aws)$|kubernetes-sigs\/aws-load-balancer-controller/,
  // The controller's own repository has the chart too, but its tags hold versions that were never published.
  chart: {
    repository: "aws/eks-charts",
    directories: ["stable/aws-load-balancer-controller"],
    tagPrefix: "v",
  },
  account: { path: ["serviceAccount"] },
  callsOnlyAws: true,
  webhooks: [
    {
      port: 9443,
      portValue: ["webhookBindPort"],
      hostNetwork: ["hostNetwork"],
      effect: "creating an Ingress times out",
      domains: ["k8s.aws"],
    },
  ],
  program: {
    image: "aws-load-balancer-controller",
    flags: {
      "cluster-name": "clusterName",
      "aws-region": "region",
      "aws-vpc-id": "vpcId",
      "aws-vpc-tags": "vpcTags",
      "webhook-bind-port": "webhookBindPort",
      "default-target-type": "defaultTargetType",
      "ingress-class": "ingressClass",
    },
    lists: [],
    defaults: {},
    ownKeys: ["webhookBindPort", "enableServiceMutatorWebhook", "createIngressClassResource", "enableWafv2"],
    usualKeys: ["clusterName", "vpcId", "vpcTags", "serviceAccount"],
  },
  watches: [
    { group: "", resource: "services" },
    { group: "", resource: "pods" },
    { group: "elbv2.k8s.aws", resource: "targetgroupbindings" },
    { group: "networking.k8s.io", resource: "ingresses", since: "2.4.0" },
    { group: "networking.k8s.io", resource: "ingressclasses", since: "2.4.0" },
  ],
  resources: {
    groups: ["elbv2.k8s.aws"],
    source: {
      repository: "kubernetes-sigs/aws-load-balancer-controller",
      tagPrefix: "v",
      since: "2.2.0",
      files: /^config\/crd\/bases\/.*\.yaml$/,
    },
    followsProgram: true,
    constraints: lbControllerConstraints,
  },
  // Source: its `docs/install/iam_policy.json` by tag.
  rights: {
    flags: ["attach_load_balancer_controller_policy", "attach_aws_lb_controller_policy"],
    needs: [
      { actions: [CREATE_LOAD_BALANCER], effect: "it creates no load balancer", waivedBy: `${ELB}:RegisterTargets` },
      {
        ...late("2.9.0", DESCRIBE_LISTENER_ATTRIBUTES, READ),
        effect: "it cannot finish setting up a load balancer",
        isOptional: undefined,
      },
      tagging("targetgroup"),
      tagging("loadbalancer"),
      late("2.7.0", `${ELB}:DescribeTrustStores`, READ),
      late("2.9.0", `${ELB}:ModifyListenerAttributes`, MODIFY),
      late("2.10.0", "ec2:GetSecurityGroupsForVpc", "ec2:DescribeVpcs"),
      late("2.11.0", `${ELB}:DescribeCapacityReservation`, READ),
      late("2.11.0", `${ELB}:ModifyCapacityReservation`, MODIFY),
      late("2.12.0", "ec2:DescribeIpamPools", "ec2:DescribeVpcs"),
      late("2.12.0", `${ELB}:ModifyIpPools`, MODIFY),
      late("2.12.0", `${ELB}:SetRulePriorities`, `${ELB}:ModifyRule`),
      late("2.13.0", DESCRIBE_ROUTE_TABLES, "ec2:DescribeVpcs"),
    ],
  },
  pods: [{ path: [], replicas: 2 }],
  endpoints: ["elasticloadbalancing"],
  mistakes: {
    webhookPort: { meant: "webhookBindPort", default: 9443 },
    replicas: { meant: "replicaCount" },
    awsVpcID: { meant: "vpcId" },
    awsRegion: { meant: "region" },
  },
  clusterValues: [{ path: "region", holds: "region", effect: "it looks for the VPC in the wrong region" }],
  requiredValues: [
    { path: "clusterName", since: "1.0.0", holds: "cluster name", effect: "The chart will fail to render" },
  ],
  // Source: `docs/deploy/installation.md`.
  kubernetes: [
    { since: "2.0.0", before: "2.4.0", newest: "1.21", effect: "it finds no Ingress API that it knows" },
    { since: "2.5.0", oldest: "1.22" },
  ],
  needs: once((): readonly Pitfall[] => [
    serviceMonitor("serviceMonitor.enabled"),
    // Source: `pkg/config/feature_gates.go` by tag.
    ...["ALB", "NLB"].map((kind): Pitfall => ({
      settings: [`controllerConfig.featureGates.${kind}GatewayAPI`],
      is: false,
      default: false,
      since: "1.13.0",
      before: "3.2.0",
      reliedOnBy: {
        kind: "GatewayClass",
        field: ["spec", "controllerName"],
        is: `gateway.k8s.aws/${kind.toLowerCase()}`,
      },
      unlessMentioned: /feature-gates/,
      says: ({ setting, object }) => `The controller ignores ${object} and its Gateways while ${setting} is false.`,
      cure: { to: true },
    })),
    {
      settings: ["enableCertManager"],
      when: [{ lacks: ["cert-manager"] }],
      unlessMentioned: /cert-manager/,
      says: ({ subject, setting }) =>
        `With ${setting}, ${subject} needs cert-manager, which nothing here installs, so it will fail.`,
      cure: { to: false },
    },
  ]),
  // Source: its chart's `webhook.yaml` by tag.
  webhookPaths: [
    { image: "2.2.0", chart: "1.2.0", kind: "Ingress" },
    { image: "2.4.0", chart: "1.4.0", replacesOne: true, kind: "Ingress" },
    { image: "2.5.0", chart: "1.5.0", switch: "enableServiceMutatorWebhook", kind: "Service" },
  ],
} satisfies Component;
