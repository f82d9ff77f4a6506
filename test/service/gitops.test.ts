import { describe, expect, it } from "vitest";
import { allObjectsOf } from "../../server/model/kubernetes/objects";
import { createService } from "../../server/service/service";
import { memoryHost, WORKSPACE } from "../support/fixture";
import { checkTexts } from "../support/rules";

/** For each stack that has any, its ConfigMaps: `apple: one two`. */
async function stacksIn(fixture) {
  const seen = new Set();
  const check = (stack) => {
    const { items } = allObjectsOf(stack).filter(({ kind }) => kind === "ConfigMap");
    const names = items.map(({ name }) => name.string()).sort();
    if (items.length > 0) seen.add(`${items[0].cluster?.name.string() ?? "none"}: ${names.join(" ")}`);
    return [];
  };
  const log = [];
  const rules = [{ id: "probe", severity: "error", fixes: {}, check }];
  const host = memoryHost(fixture, "2026-12-25");
  await createService({ folders: [WORKSPACE], host, rules, log: (message) => log.push(message) }).check(
    [WORKSPACE],
    {},
  );
  expect(log).toEqual([]);
  return [...seen].sort();
}

const cluster = (name, more = "") =>
  `provider "aws" {}\nresource "aws_eks_cluster" "main" {\n  name = ${name}\n}\n${more}`;
const map = (name) => `apiVersion: v1\nkind: ConfigMap\nmetadata: { name: ${name} }\n`;
const flux = (path, more = "") =>
  `---\napiVersion: kustomize.toolkit.fluxcd.io/v1\nkind: Kustomization\nmetadata: { name: ${path} }\nspec: { path: ${path}, sourceRef: { kind: GitRepository, name: flux-system }, ${more} }\n`;
const bootstrap = (path) => `resource "flux_bootstrap_git" "this" {\n  path = "${path}"\n}\n`;
const overlays = (...names) => ({
  "k8s/base/kustomization.yaml": "resources: [map.yaml]",
  "k8s/base/map.yaml": map("map"),
  ...Object.fromEntries(
    names.map((name) => [`k8s/overlays/${name}/kustomization.yaml`, `resources: [../../base]\nnamePrefix: ${name}-`]),
  ),
});
const ONE = { "infra/main.tf": cluster('"apple"') };
const TWO = { "infra/a/main.tf": cluster('"apple"'), "infra/b/main.tf": cluster('"pear"') };
const STAGED = {
  "infra/main.tf": cluster('"shop-${var.env}"', 'variable "env" {}'),
  "infra/dev.tfvars": 'env = "dev"',
  "infra/prod.tfvars": 'env = "prod"',
};

describe("overlays", () => {
  it("are judged one at a time, each with the rest of the cluster, and their base never", async () => {
    const fixture = { ...ONE, ...overlays("blue", "green"), "k8s/loose.yaml": map("loose") };
    expect(await stacksIn(fixture)).toEqual(["apple: blue-map loose", "apple: green-map loose"]);
  });

  it("go together by their stage", async () => {
    const fixture = { ...ONE, ...overlays("dev", "prod"), "other/production/map.yaml": map("live") };
    expect(await stacksIn(fixture)).toEqual(["apple: dev-map", "apple: live prod-map"]);
  });

  it("go to the cluster that they are named after, and the others to none", async () => {
    expect(await stacksIn({ ...ONE, ...overlays("apple", "plum") })).toEqual(["apple: apple-map", "none: plum-map"]);
  });

  it("go to the environment that they are named after", async () => {
    const expected = ["none: staging-map", "shop-dev: dev-map", "shop-prod: production-map"];
    expect(await stacksIn({ ...STAGED, ...overlays("dev", "production", "staging") })).toEqual(expected);
  });

  it("of another stage or platform never blame the only cluster", async () => {
    const fixture = { "infra/main.tf": cluster('"shop-prod"'), ...overlays("dev", "prod", "minikube") };
    expect(await stacksIn(fixture)).toEqual(["none: dev-map", "none: minikube-map", "shop-prod: prod-map"]);
  });

  it("past the limit are still judged, with no cluster", async () => {
    const stacks = await stacksIn({ ...ONE, ...overlays(..."abcdefghi") });
    expect(stacks.map((stack) => stack.split(":")[0])).toEqual([...Array(8).fill("apple"), "none"]);
  });
});

describe("a folder's cluster", () => {
  const folders = { "clusters/apple/a.yaml": map("a"), "clusters/pear/b.yaml": map("b") };

  it("is the one that it is named after", async () => {
    const others = { "clusters/plum/x/c.yaml": map("c"), "clusters/plum/y/d.yaml": map("d") };
    expect(await stacksIn({ ...TWO, ...folders, ...others })).toEqual(["apple: a", "none: c d", "pear: b"]);
  });

  it("is the one that the configuration gives it, whatever its name", async () => {
    const configuration = { ".eks-preflight.yaml": "clusters:\n  clusters/pear: apple" };
    expect(await stacksIn({ ...TWO, ...folders, ...configuration })).toEqual(["apple: a b"]);
  });

  it("is the one whose bootstrap leads to it, before all else", async () => {
    const pear = { "infra/b/main.tf": cluster('"pear"', bootstrap("clusters/apple")) };
    expect(await stacksIn({ ...TWO, ...folders, ...pear })).toEqual(["pear: a b"]);
  });

  it("is not the only one nearby where another kind of cluster is nearer", async () => {
    const others = {
      "old/cluster.yaml": "apiVersion: kops.k8s.io/v1alpha2\nkind: Cluster",
      "old/apps/a.yaml": map("a"),
      "other/main.tf": 'resource "google_container_cluster" "a" {}',
      "other/b.yaml": map("b"),
    };
    expect(await stacksIn({ ...ONE, ...others, "k8s/c.yaml": map("c") })).toEqual(["apple: c", "none: a", "none: b"]);
  });
});

describe("Flux", () => {
  it("leaves to no cluster another overlay of what the bootstrap delivers", async () => {
    const fixture = {
      "infra/main.tf": cluster('"apple"', bootstrap("sync")),
      "sync/apps.yaml": flux("k8s/overlays/blue"),
    };
    expect(await stacksIn({ ...fixture, ...overlays("blue", "green") })).toEqual([
      "apple: blue-map",
      "none: green-map",
    ]);
  });

  it("sends from a hub to the cluster that a kubeconfig names", async () => {
    const to = (name) => flux(`k8s/overlays/${name}`, `kubeConfig: { secretRef: { name: ${name}-kubeconfig } }`);
    const hub = {
      "infra/a/main.tf": cluster('"apple"', bootstrap("hub")),
      "hub/all.yaml": map("hub") + to("pear") + to("plum"),
    };
    expect(await stacksIn({ ...TWO, ...hub, ...overlays("pear", "plum") })).toEqual([
      "apple: hub",
      "none: plum-map",
      "pear: pear-map",
    ]);
  });

  it("ends where two Kustomizations lead to each other", async () => {
    const fixture = { "a/all.yaml": map("a") + flux("b"), "b/all.yaml": map("b") + flux("a") };
    expect(await stacksIn({ ...ONE, ...fixture })).toEqual(["apple: a b"]);
  });
});

it("reports a fault of a base once, and fixes it there", async () => {
  const pod =
    "apiVersion: v1\nkind: Pod\nmetadata: { name: a }\nspec: { containers: [{ name: a, image: bitnami/kubectl:1.29 }] }\n";
  const { findings } = await checkTexts({ ...overlays("dev", "prod"), "k8s/base/map.yaml": pod });
  expect(
    findings.map(({ rule, path, fixes }) => [rule, path, fixes.map(({ changes }) => changes[0].file.path)]),
  ).toEqual([["image-no-longer-published", "k8s/base/map.yaml", [`${WORKSPACE}/k8s/base/map.yaml`]]]);
});

describe("a fix in a base", () => {
  const base = `apiVersion: v1
kind: Service
metadata: { name: web }
spec: { type: NodePort, ports: [{ port: 80 }] }
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: web
  annotations:
    alb.ingress.kubernetes.io/target-type: instance
spec: { ingressClassName: alb, defaultBackend: { service: { name: web, port: { number: 80 } } } }
`;
  const closed =
    "resources: [../../base]\npatches: [{ patch: '{ apiVersion: v1, kind: Service, metadata: { name: web }, spec: { type: ClusterIP } }' }]";
  const fixWith = async (...names) => {
    const fixture = {
      ...overlays(...names),
      "k8s/base/map.yaml": base,
      "k8s/overlays/prod/kustomization.yaml": closed,
    };
    return (await checkTexts(fixture)).findings[0].fixes[0];
  };

  it("is safe where only the faulty overlay reads it", async () => {
    expect((await fixWith()).safe).toBe(true);
  });

  it("is unsafe where it changes an overlay that had no fault", async () => {
    const { safe, title } = await fixWith("dev");
    expect([safe, title]).toEqual([false, expect.stringContaining("also changes Ingress dev-web in another overlay")]);
  });
});
