import { expect, it } from "vitest";
import { imageNoLongerPublished } from "../../../server/rules/kubernetes/image-no-longer-published";
import { testRule } from "../../support/rules";
import { marking } from "../../support/terraform-texts";
import { manifest, release } from "./support";

const pod = (image) => manifest("v1", "Pod", { spec: `initContainers:\n  - image: ${image}` });
const bitnami = (chart, version, more) => release("oci://registry-1.docker.io/bitnamicharts", chart, version, more);
const moved = (path, text) => ({ "use-moved-image": { [path]: text } });
const moves = (image, severity, to) => ({
  files: marking(pod(image), image, severity),
  fixed: moved("k8s/Pod.yaml", `- image: ${to}`),
});

testRule(imageNoLongerPublished, {
  "moves a versioned Bitnami image": moves("bitnami/kubectl:1.29", "error", "bitnamilegacy/kubectl:1.29"),
  "moves one from ECR": moves("public.ecr.aws/bitnami/nginx:1.25", "error: ECR", "docker.io/bitnamilegacy/nginx:1.25"),
  "is info on the frozen registry": moves("k8s.gcr.io/pause:3.2", "info: redirect", "registry.k8s.io/pause:3.2"),
  "moves one in the values of a chart that is installed by hand": {
    files: marking("#- cache-values.yaml\nimage:\n  repository: bitnami/redis\n  tag: 7.0.1", "bitnami/redis", "error"),
    fixed: moved("cache-values.yaml", "repository: bitnamilegacy/redis"),
  },
  "is silent on what is still there": [
    "bitnami/kubectl",
    "bitnami/kubectl:latest",
    "bitnami/kubectl:1.29@sha256:0a",
    "bitnami/sealed-secrets-controller:0.27.0",
    "mirror.example.org/bitnami/kubectl:1.29",
    "bitnami/kubectl:${TAG}",
  ].map(pod),
  "is silent where Kustomize replaces it": [
    pod("bitnami/kubectl:1.29"),
    "#- k8s/kustomization.yaml\nresources: [Pod.yaml]\nimages:\n  - { name: bitnami/kubectl, newName: bitnamilegacy/kubectl }",
  ],
  "reads typed resources, and keeps a variable": {
    files: marking(
      `
      locals { tag = "1.29" }
      resource "kubernetes_job_v1" "a" {
        spec {
          template {
            spec {
              container { image = "bitnami/kubectl:\${local.tag}" }
            }
          }
        }
      }`,
      '"bitnami/kubectl:${local.tag}"',
      "error",
    ),
    fixed: moved("main.tf", /"bitnamilegacy\/kubectl:\$\{local\.tag\}"/),
  },
  "warns of a chart's default, and moves its database too": {
    files: marking(bitnami("keycloak", "21.0.0"), '"21.0.0"', "warning: bitnami/keycloak"),
    fixed: moved("app.tf", [/"bitnamilegacy\/keycloak"/, /"postgresql\.image\.repository"/, /allowInsecureImages/]),
  },
  "judges a range within an old major": marking(bitnami("redis", "~> 18.1"), '"~> 18.1"', "warning"),
  "is silent on a later release": bitnami("redis", "23.0.0"),
  "is silent on an unpinned chart": bitnami("redis", ""),
  "is silent on a chart with no row": bitnami("harbor", "19.0.0"),
  "is silent on a mirror": bitnami("redis", "18.1.0", 'values = ["global: { imageRegistry: mirror.example.org }"]'),
  "is silent on the latest tag": bitnami("redis", "18.1.0", 'values = ["image: { tag: latest }"]'),
  "finds an image in another chart's values": {
    files: marking(
      release(
        "https://charts.example.org",
        "backup",
        "1.0.0",
        'values = [yamlencode({ hook = { image = { repository = "docker.io/bitnami/kubectl", tag = "1.29" } } })]',
      ),
      '"docker.io/bitnami/kubectl"',
      "error",
    ),
    fixed: moved("app.tf", /repository = "docker\.io\/bitnamilegacy\/kubectl"/),
  },
  "leaves the lablabs module to its own rule": `
    module "dns" {
      source  = "lablabs/eks-external-dns/aws"
      version = "1.2.0"
    }`,
});

it("captures the image of a failed pull, and no other publisher's", () => {
  const imageIn = (name) =>
    imageNoLongerPublished.page().symptoms[0].pattern.exec(`Failed to pull image "${name}"`)?.groups.image;
  expect(imageIn("gcr.io/kubebuilder/kube-rbac-proxy:v0.8.0")).toBe("kubebuilder/kube-rbac-proxy");
  expect(imageIn("docker.io/library/redis:7")).toBeUndefined();
});
