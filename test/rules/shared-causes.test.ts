import { expect, it } from "vitest";
import { checkTexts } from "../support/rules";

const kustomization = (...paths) => `resources:\n${paths.map((path) => `  - ${path}\n`).join("")}`;
const both = (write) => `${write("web")}---\n${write("cart")}`;
const CLUSTER = { "main.tf": 'provider "aws" {}\nresource "aws_eks_cluster" "main" {\n  name = "shop"\n}\n' };
const definition = (name) =>
  `apiVersion: apiextensions.k8s.io/v1beta1\nkind: CustomResourceDefinition\nmetadata: { name: ${name}s.shop.io }\n`;
const account = (name) => `apiVersion: v1\nkind: ServiceAccount\nmetadata:\n  name: ${name}\n  annotations:
    eks.amazonaws.com/role-arn: arn:aws:iam::<ACCOUNT_ID>:role/${name}\n`;
const ingress = (name) => `apiVersion: networking.k8s.io/v1\nkind: Ingress\nmetadata: { name: ${name} }
spec:\n  ingressClassName: alb\n  defaultBackend:\n    service: { name: ${name}, port: { number: 80 } }\n`;
const scaler = (name) => `apiVersion: autoscaling/v1\nkind: HorizontalPodAutoscaler\nmetadata: { name: ${name} }
spec:\n  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: ${name} }
  maxReplicas: 3\n  targetCPUUtilizationPercentage: 70\n`;
const ROLE = `apiVersion: rbac.authorization.k8s.io/v1\nkind: ClusterRole\nmetadata: { name: web }
rules:\n  - { apiGroups: [""], resources: [pod, service], verbs: [get] }\n`;

async function findingsOf(rule, texts) {
  const { findings } = await checkTexts(texts);
  return findings.filter((finding) => finding.rule === rule);
}

it.each([
  ["file-not-found", "one kustomization", { "kustomization.yaml": kustomization("web.yaml", "cart.yaml") }],
  [
    "file-not-found",
    "one folder",
    {
      "a/kustomization.yaml": kustomization("../upstream/web/all.yaml"),
      "b/kustomization.yaml": kustomization("../upstream/cart/all.yaml"),
    },
  ],
  ["kubernetes-api-removed", "one folder", { "crds/a.yaml": definition("web"), "crds/b.yaml": definition("cart") }],
  ["placeholder-value", "one file", { "accounts.yaml": both(account) }],
  ["object-field-invalid", "one list", { "role.yaml": ROLE }],
  ["load-balancer-misconfigured", "one cluster", { ...CLUSTER, "k8s/ingress.yaml": both(ingress) }],
  [
    "pod-autoscaler-cannot-scale",
    "one cluster",
    { ...CLUSTER, "k8s/scalers.yaml": both(scaler), "k8s/kustomization.yaml": kustomization("scalers.yaml") },
  ],
])("gives one %s for %s", async (rule, _, texts) => {
  const findings = await findingsOf(rule, texts);
  expect(findings).toMatchObject([{ message: expect.stringContaining("The same goes for 1 more place.") }]);
  expect(findings[0].related.at(-1).at).not.toEqual(findings[0].at);
});

it("keeps apart what has a cause or a cure of its own", async () => {
  const findings = await findingsOf("file-not-found", {
    "a/kustomization.yaml": kustomization("servcie.yaml", "web.yaml"),
    "a/service.yaml": "",
    "b/kustomization.yaml": kustomization("web.yaml"),
  });
  expect(findings).toHaveLength(3);
});

it("shows the next place where a comment hides the first", async () => {
  const findings = await findingsOf("file-not-found", {
    "kustomization.yaml": `resources:\n  # eks-preflight: ignore file-not-found\n  - web.yaml\n  - cart.yaml\n`,
  });
  expect(findings).toMatchObject([{ message: expect.stringMatching(/^cart\.yaml does not exist[^.]*\.$/) }]);
});
