import { describe, expect, it } from "vitest";
import { validateHcl } from "../../server/syntax/hcl/validator";
import { parseYaml } from "../../server/syntax/yaml/parse";
import terraform from "../../snippets/terraform.json";
import yaml from "../../snippets/yaml.json";
import { checkTexts } from "../support/rules";
import { runTerraform, terraformPath } from "../support/terraform";
import { expand } from "./expand";

const SNIPPETS = [...Object.values(terraform), ...Object.values(yaml)];
const text = (name) => expand(SNIPPETS.find(({ prefix }) => prefix === `eks-${name}`).body);

/** Puts a snippet on the lines after `line`, one level deeper. */
function insert(host, line, name) {
  const indent = `${/^ */.exec(host.split("\n").find((each) => each.includes(line)))[0]}  `;
  return host.replace(`${line}\n`, (found) => `${found}${text(name).replace(/^(?=.)/gm, indent)}`);
}

function replaced(host, pattern, replacement) {
  expect(host).toMatch(pattern);
  return host.replace(pattern, replacement);
}

const BASE = Object.fromEntries(
  ["required-providers", "providers", "vpc", "cluster"].map((name) => [`${name}.tf`, text(name)]),
);
const beside = (...names) => Object.fromEntries(names.map((name) => [`${name}.tf`, text(name)]));
const inCluster = (name, cluster = text("cluster")) => insert(cluster, '  version = "~> 21.19"\n', name);

/** The Terraform snippet's release, reading the YAML snippet in place of its own values. */
function readingValues(release, values, variables) {
  const call = `  values = [templatefile("values.yaml", { ${variables} })]\n`;
  return {
    "release.tf": replaced(text(release), / {2}values = \[yamlencode[^]*?\}\)\]\n/, call),
    "values.yaml": text(values),
  };
}

const CLAIM = "apiVersion: v1\nkind: PersistentVolumeClaim\nmetadata: { name: data }\nspec: {}\n";
const SERVICE =
  "apiVersion: v1\nkind: Service\nmetadata: { name: app, namespace: default }\nspec: { ports: [{ port: 80 }] }\n";
const KARPENTER = {
  "vpc.tf": insert(text("vpc"), "private_subnet_tags = {", "karpenter-subnet-tag"),
  "cluster.tf": inCluster("karpenter-security-group-tag"),
  "node-class.yaml": `apiVersion: karpenter.k8s.aws/v1
kind: EC2NodeClass
metadata: { name: default }
spec:
  subnetSelectorTerms: [{ tags: { karpenter.sh/discovery: main } }]
  securityGroupSelectorTerms: [{ tags: { karpenter.sh/discovery: main } }]
`,
};
const PRIVATE_CLUSTER = replaced(text("cluster"), /(?<=endpoint_public_access += )true/, "false");
const CLOSED_NODES = replaced(
  text("cluster"),
  /(?= {2}addons = )/,
  "  node_security_group_enable_recommended_rules = false\n\n",
);
const NO_NAT = replaced(text("vpc"), /(?<=enable_nat_gateway = )true/, "false");

/** For each snippet, the files that it is meant for, over those of `BASE`. */
const PROJECTS = {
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

async function problemsIn(files) {
  const { findings } = await checkTexts(files);
  return findings
    .filter(({ severity }) => severity === "error" || severity === "warning")
    .map(({ rule, path, message }) => `${rule} in ${path}: ${message}`);
}

it("has a project for each snippet, and no prefix twice", () => {
  expect(SNIPPETS.map(({ prefix }) => prefix).sort()).toEqual(
    Object.keys(PROJECTS)
      .map((name) => `eks-${name}`)
      .sort(),
  );
});

describe.each(Object.entries(PROJECTS))("eks-%s", (name, files) => {
  const isYaml = Object.values(yaml).some(({ prefix }) => prefix === `eks-${name}`);

  it("parses", async () => {
    if (isYaml) expect(parseYaml(text(name)).problems).toEqual([]);
    // A quoted key is valid only inside a map.
    else expect(await validateHcl(text(name).includes('\n"') ? `a = {\n${text(name)}}` : text(name))).toBeUndefined();
  });

  it("gives no error or warning", async () => {
    expect(await problemsIn({ ...BASE, ...files })).toEqual([]);
  });
});

it.each(["lb-controller-values", "external-dns-values", "alb-ingress"])("eks-%s is sound alone too", async (name) => {
  expect(await problemsIn({ [`${name}.yaml`]: text(name) })).toEqual([]);
});

it.each([
  ["private-endpoint-unreachable", { "cluster.tf": PRIVATE_CLUSTER, ...beside("lb-controller") }],
  ["webhook-port-blocked", { "cluster.tf": CLOSED_NODES, ...beside("lb-controller") }],
  ["nodes-have-no-egress", { "vpc.tf": NO_NAT }],
  ["karpenter-discovery-tag-missing", { "node-class.yaml": KARPENTER["node-class.yaml"] }],
])("a project has %s until its snippet goes in", async (rule, files) => {
  expect((await problemsIn({ ...BASE, ...files })).join("\n")).toContain(rule);
});

it.skipIf(!terraformPath)("leaves every project as terraform fmt would", () => {
  const files = [BASE, ...Object.values(PROJECTS)].flatMap(Object.entries).filter(([path]) => path.endsWith(".tf"));
  const input = [...new Set(files.map(([, content]) => content))].join("\n");
  expect(runTerraform(["fmt", "-"], { input }).stdout).toBe(input);
});
