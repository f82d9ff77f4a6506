import { expect } from "vitest";
import terraform from "../../snippets/terraform.json";
import yaml from "../../snippets/yaml.json";
import { expand } from "./expand";

export const SNIPPETS = [...Object.values(terraform), ...Object.values(yaml)];
export const text = (name) => expand(SNIPPETS.find(({ prefix }) => prefix === `eks-${name}`).body);

/** Puts a snippet on the lines after `line`, one level deeper. */
function insert(host, line, name) {
  const indent = `${/^ */.exec(host.split("\n").find((each) => each.includes(line)))[0]}  `;
  return host.replace(`${line}\n`, (found) => `${found}${text(name).replace(/^(?=.)/gm, indent)}`);
}

function replaced(host, pattern, replacement) {
  expect(host).toMatch(pattern);
  return host.replace(pattern, replacement);
}

export const BASE = Object.fromEntries(
  ["required-providers", "providers", "vpc", "cluster"].map((name) => [`${name}.tf`, text(name)]),
);
export const beside = (...names) => Object.fromEntries(names.map((name) => [`${name}.tf`, text(name)]));
const inCluster = (name, cluster = text("cluster")) => insert(cluster, '  version = "~> 21.19"\n', name);

/** The Terraform snippet's release, reading the YAML snippet in place of its own values. */
function readingValues(release, values, variables) {
  const call = `  values = [templatefile("${values}.yaml", { ${variables} })]\n`;
  return {
    [`${release}.tf`]: replaced(text(release), / {2}values = \[yamlencode[^]*?\}\)\]\n/, call),
    [`${values}.yaml`]: text(values),
  };
}

const CLAIM =
  "apiVersion: v1\nkind: PersistentVolumeClaim\nmetadata: { name: data }\nspec:\n  accessModes: [ReadWriteOnce]\n  resources: { requests: { storage: 1Gi } }\n";
const SERVICE =
  "apiVersion: v1\nkind: Service\nmetadata: { name: app, namespace: default }\nspec: { ports: [{ port: 80 }] }\n";
export const KARPENTER = {
  "vpc.tf": insert(text("vpc"), "private_subnet_tags = {", "karpenter-subnet-tag"),
  "cluster.tf": inCluster("karpenter-security-group-tag"),
  "node-class.yaml": `apiVersion: karpenter.k8s.aws/v1
kind: EC2NodeClass
metadata: { name: default }
spec:
  role: main-nodes
  amiSelectorTerms: [{ alias: al2023@latest }]
  subnetSelectorTerms: [{ tags: { karpenter.sh/discovery: main } }]
  securityGroupSelectorTerms: [{ tags: { karpenter.sh/discovery: main } }]
`,
};
const WITH_KARPENTER = { ...KARPENTER, ...beside("karpenter"), "node-class.yaml": text("karpenter-node-pool") };
const WITH_CERT_MANAGER = { ...beside("cert-manager"), "issuer.yaml": text("cluster-issuer") };
const WITH_EXTERNAL_SECRETS = { ...beside("external-secrets"), "store.yaml": text("secret-store") };
export const PRIVATE_CLUSTER = replaced(text("cluster"), /(?<=endpoint_public_access += )true/, "false");
const EGRESS = `resource "aws_vpc_security_group_egress_rule" "nodes" {
  security_group_id = module.eks.node_security_group_id
  ip_protocol       = "-1"
  cidr_ipv4         = "0.0.0.0/0"
}

`;
export const CLOSED_NODES = replaced(
  EGRESS + text("cluster"),
  /(?= {2}addons = )/,
  "  node_security_group_enable_recommended_rules = false\n\n",
);
export const NO_NAT = replaced(text("vpc"), /(?<=enable_nat_gateway = )true/, "false");

/** For each snippet, the files that it is meant for, over those of `BASE`. */
export const PROJECTS = {
  "required-providers": {},
  providers: beside("lb-controller"),
  vpc: {},
  cluster: {},
  "rule-443": { "cluster.tf": inCluster("rule-443", PRIVATE_CLUSTER), ...beside("lb-controller") },
  "rule-9443": { "cluster.tf": inCluster("rule-9443", CLOSED_NODES), ...beside("lb-controller") },
  "irsa-role": beside("irsa-role"),
  "pod-identity-role": beside("pod-identity-role"),
  "lb-controller": beside("lb-controller"),
  "external-dns-addon": beside("external-dns-addon"),
  "external-dns-chart": beside("external-dns-chart", "lb-controller"),
  "ebs-csi": { ...beside("ebs-csi"), "claim.yaml": CLAIM },
  "access-entry": beside("access-entry"),
  "node-group": { "cluster.tf": insert(text("cluster"), "eks_managed_node_groups = {", "node-group") },
  "karpenter-subnet-tag": KARPENTER,
  "karpenter-security-group-tag": KARPENTER,
  karpenter: WITH_KARPENTER,
  "karpenter-node-pool": WITH_KARPENTER,
  "cert-manager": WITH_CERT_MANAGER,
  "cluster-issuer": WITH_CERT_MANAGER,
  "external-secrets": WITH_EXTERNAL_SECRETS,
  "secret-store": WITH_EXTERNAL_SECRETS,
  "cluster-autoscaler": beside("cluster-autoscaler"),
  "efs-csi": beside("efs-csi"),
  "vpc-endpoints": { "vpc.tf": NO_NAT, ...beside("vpc-endpoints") },
  "lb-controller-values": readingValues(
    "lb-controller",
    "lb-controller-values",
    'cluster_name = module.eks.cluster_name, region = "eu-west-1", vpc_id = module.vpc.vpc_id, role_arn = module.lb_controller_irsa.arn',
  ),
  "external-dns-values": readingValues(
    "external-dns-chart",
    "external-dns-values",
    "cluster_name = module.eks.cluster_name, role_arn = module.external_dns_irsa.arn",
  ),
  "alb-ingress": { ...beside("lb-controller"), "ingress.yaml": text("alb-ingress"), "service.yaml": SERVICE },
  "storage-class": {
    "ebs-csi.tf": replaced(text("ebs-csi"), /enabled = true/, "enabled = false"),
    "class.yaml": text("storage-class"),
    "claim.yaml": CLAIM,
  },
};

const inFullCluster = (host, ...names) =>
  names.reduce((cluster, name) => inCluster(name, cluster), insert(host, "eks_managed_node_groups = {", "node-group"));
const EVERYTHING_ELSE = {
  ...BASE,
  ...KARPENTER,
  ...beside("irsa-role", "pod-identity-role", "lb-controller", "ebs-csi", "access-entry", "vpc-endpoints"),
  ...PROJECTS["alb-ingress"],
  "claim.yaml": CLAIM,
};

/** All snippets in one root, as far as they are not alternatives to each other. */
export const ALL_TOGETHER = {
  "with the external-dns add-on": {
    ...EVERYTHING_ELSE,
    ...beside("external-dns-addon"),
    "cluster.tf": inFullCluster(text("cluster"), "karpenter-security-group-tag", "rule-443"),
  },
  "with the external-dns chart": {
    ...EVERYTHING_ELSE,
    ...beside("external-dns-chart"),
    "cluster.tf": inFullCluster(CLOSED_NODES, "karpenter-security-group-tag", "rule-9443"),
  },
  "with the other controllers": {
    ...EVERYTHING_ELSE,
    ...WITH_KARPENTER,
    ...WITH_CERT_MANAGER,
    ...WITH_EXTERNAL_SECRETS,
    ...beside("cluster-autoscaler", "efs-csi"),
  },
  "with values files": {
    ...EVERYTHING_ELSE,
    ...PROJECTS["lb-controller-values"],
    ...PROJECTS["external-dns-values"],
    ...PROJECTS["storage-class"],
    "cluster.tf": inFullCluster(PRIVATE_CLUSTER, "karpenter-security-group-tag", "rule-443"),
  },
};
