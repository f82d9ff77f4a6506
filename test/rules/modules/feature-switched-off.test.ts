import { featureSwitchedOff } from "../../../server/rules/modules/feature-switched-off";
import { testRule } from "../../support/rules";
import { eksModule, marking, release, saying, vpcModule, withNodeGroup } from "../../support/terraform-texts";
import { CLUSTER, CONTROLLER } from "../traffic/support";

const FIX = "turn-switch-on";
const object = (kind, rest = "") => ({
  "k8s/object.yaml": `apiVersion: example.org/v1\nkind: ${kind}\nmetadata:\n  name: one\n${rest}`,
});
const CLUSTER = withNodeGroup("20.37.2", "");
const secrets = (values) => release("https://charts.external-secrets.io", "external-secrets", "0.19.2", values);
const certManager = (version, values) => release("https://charts.jetstack.io", "cert-manager", version, values);
const nginx = (version, values) =>
  release("https://kubernetes.github.io/ingress-nginx", "ingress-nginx", version, values);
const SNIPPET = object("Ingress", "  annotations:\n    nginx.ingress.kubernetes.io/server-snippet: return 403;\n");
const RELEASE = 'resource "helm_release" "chart"';

const submodule = (kind, version, more = "") =>
  `module "nodes" {\n  source  = "terraform-aws-modules/eks/aws//modules/${kind}-node-group"\n  version = "${version}"\n\n  ${more}\n}`;
const withAddonValues = (name, values) =>
  eksModule("20.37.2", `cluster_addons = {\n  ${name} = { configuration_values = jsonencode(${values}) }\n}`);
const SELF_MANAGED = "self_managed_node_groups = { main = {} }";

const dnsFrom = (source) =>
  release("https://kubernetes-sigs.github.io/external-dns", "external-dns", "1.19.0", `{ sources = ["${source}"] }`);

testRule(featureSwitchedOff, {
  "finds a GatewayClass whose feature gate is off": {
    files: [CLUSTER, CONTROLLER, object("GatewayClass", "spec:\n  controllerName: gateway.k8s.aws/alb\n")],
    says: "ALBGatewayAPI is false",
  },
  "turns the launch template on, and moves the disk's size into it": {
    files: marking(
      withNodeGroup("20.37.2", 'use_custom_launch_template = false\n\ndisk_size = 60\n\nkey_name = "ops"'),
      "key_name",
      "warning: ignores key_name",
    ),
    fixed: { [FIX]: { "eks.tf": [/use_custom_launch_template = true/, /volume_size = 60/] } },
  },
  "accepts an empty setting": withNodeGroup(
    "20.37.2",
    "use_custom_launch_template = false\ncloudinit_pre_nodeadm = []",
  ),
  "accepts an unknown switch": withNodeGroup("20.37.2", 'use_custom_launch_template = var.custom\nkey_name = "ops"'),
  "accepts a default that another group uses": eksModule(
    "20.37.2",
    'eks_managed_node_group_defaults = { key_name = "ops" }\neks_managed_node_groups = { a = { use_custom_launch_template = false }, b = {} }',
  ),
  "finds an image with no user data": {
    files: marking(withNodeGroup("20.37.2", 'ami_id = "ami-0a1b"'), "ami_id", "warning: will not join"),
    fixed: { [FIX]: { "eks.tf": /enable_bootstrap_user_data = true/ } },
  },
  "leaves the choice of a role to the user": {
    files: marking(
      withNodeGroup("20.37.2", 'iam_role_arn = "arn:aws:iam::482917305561:role/nodes"'),
      "iam_role_arn",
      "warning: create_iam_role",
    ),
    fixed: { [FIX]: null },
  },
  "accepts Bottlerocket's extra settings": withNodeGroup(
    "20.37.2",
    'ami_type = "BOTTLEROCKET_x86_64"\nbootstrap_extra_args = "[settings]"',
  ),
  "finds Auto Mode's roles with no Auto Mode": {
    files: marking(
      eksModule("21.19.0", "create_auto_mode_iam_resources = true"),
      "create_auto_mode_iam_resources",
      "warning",
    ),
    fixed: { [FIX]: { "eks.tf": /compute_config = {\s+enabled = true/ } },
  },
  "accepts them beside nodes": withNodeGroup(
    "21.19.0",
    "",
    "create_auto_mode_iam_resources = true\naddons = { coredns = {}, kube-proxy = {} }",
  ),
  "finds a switch that defeats an object": {
    files: [
      CLUSTER,
      marking(secrets("{ processClusterStore = false }"), "false", "warning: ClusterSecretStore one"),
      object("ClusterSecretStore"),
    ],
    fixed: { [FIX]: { "chart.tf": /processClusterStore = true/ } },
  },
  "accepts it with no such object": [CLUSTER, secrets("{ processClusterStore = false }"), object("SecretStore")],
  "finds cert-manager without CRDs": {
    files: [CLUSTER, marking(certManager("v1.14.4"), RELEASE, "warning: installCRDs")],
    fixed: { [FIX]: { "chart.tf": /installCRDs = true/ } },
  },
  "accepts the older flag on a newer chart": [CLUSTER, certManager("v1.17.1", "{ installCRDs = true }")],
  "accepts CRDs that a script applies": [
    CLUSTER,
    certManager("v1.17.1"),
    { "up.sh": "kubectl apply -f cert-manager.crds.yaml\n" },
  ],
  "finds a ServiceMonitor with no operator": [
    CLUSTER,
    marking(
      certManager("v1.17.1", "{ installCRDs = true, prometheus = { servicemonitor = { enabled = true } } }"),
      "enabled",
      "warning: Prometheus operator",
    ),
  ],
  "accepts one whose cluster is elsewhere": certManager(
    "v1.17.1",
    "{ installCRDs = true, prometheus = { servicemonitor = { enabled = true } } }",
  ),
  "finds nodeadm's parts with no image type": marking(
    withNodeGroup("20.37.2", 'cloudinit_pre_nodeadm = [{ content = "a" }]'),
    "cloudinit_pre_nodeadm",
    "warning: AL2023",
  ),
  "finds a policy of a self-managed group that is not used": marking(
    eksModule("20.37.2", "self_managed_node_groups = { a = { mixed_instances_policy = { override = [] } } }"),
    "mixed_instances_policy",
    "warning",
  ),
  "finds a cluster with no CoreDNS": marking(
    withNodeGroup("21.3.0", "", "addons = { kube-proxy = {} }"),
    'module "eks"',
    "warning: coredns",
  ),
  "goes by the chart's default": [CLUSTER, marking(nginx("4.10.0"), RELEASE, "warning: snippet"), SNIPPET],
  "accepts a snippet before that default": [CLUSTER, nginx("4.7.1"), SNIPPET],
  "adds CoreDNS to v21": saying(
    "lists no coredns",
    withNodeGroup("21.3.0", "min_size = 1", "addons = {\n  vpc-cni = { before_compute = true }\n}"),
    "turn-switch-on",
  ),
  "finds a submodule with no range for Services": saying("cluster_service_cidr", submodule("eks-managed", "20.37.2")),
  "accepts that in an earlier release": submodule("eks-managed", "20.8.2"),
  "finds one with no version": saying("newest version", submodule("eks-managed", "21.3.0")),
  "finds one with no endpoint": saying("cluster_endpoint", submodule("self-managed", "21.3.0")),
  "finds one with no security group": saying("no security group", submodule("self-managed", "19.21.0")),
  "finds self-managed nodes that nothing maps": saying("aws-auth", eksModule("19.21.0", SELF_MANAGED)),
  "accepts them mapped": eksModule("19.21.0", `${SELF_MANAGED}\n\nmanage_aws_auth_configmap = true`),
  "finds a minimum of addresses alone": saying(
    "no more than 10",
    withAddonValues("vpc-cni", '{ env = { MINIMUM_IP_TARGET = "10" } }'),
    "turn-switch-on",
  ),
  "finds a corefile that forwards nothing": saying(
    "no forward plugin",
    withAddonValues("coredns", '{ corefile = ".:53 {\\nready\\nhealth\\nkubernetes\\n}" }'),
  ),
  "finds rules for a group that is not made": saying(
    "no group in its place",
    eksModule("19.21.0", "create_cluster_security_group = false"),
  ),
  "makes the policy for IPv6": saying(
    "IPv6_Policy",
    withNodeGroup("20.37.2", "min_size = 1", 'cluster_ip_family = "ipv6"'),
    "turn-switch-on",
  ),
  "finds Bottlerocket's small disk enlarged": saying(
    "/dev/xvdb",
    withNodeGroup(
      "20.37.2",
      'ami_type = "BOTTLEROCKET_x86_64"\n\nblock_device_mappings = { a = { device_name = "/dev/xvda", ebs = { volume_size = 100 } } }',
    ),
  ),
  "finds no vpc_id": saying("default VPC", [
    vpcModule(),
    eksModule("21.3.0")["eks.tf"].replace("vpc_id = module.vpc.vpc_id", ""),
  ]),
  "notes a source of external-dns with no CRDs": {
    files: [eksModule("21.3.0"), dnsFrom("istio-gateway")],
    says: "CRDs of its source istio-gateway",
    isInfo: true,
  },
  "accepts a source that Kubernetes serves": [eksModule("21.3.0"), dnsFrom("ingress")],
});
