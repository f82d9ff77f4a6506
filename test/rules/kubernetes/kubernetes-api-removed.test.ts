import { expect, it } from "vitest";
import { kubernetesApiRemoved } from "../../../server/rules/kubernetes/kubernetes-api-removed";
import { testRule } from "../../support/rules";
import { eksModule, marking } from "../../support/terraform-texts";
import { manifest } from "./support";

const removed = (api, kind, words, spec = "") => marking(manifest(api, kind, { spec }), api, `error: ${words}`);
const cluster = (version) => eksModule("21.0.0", `kubernetes_version = "${version}"`);
const NO_FIX = { "update-api-version": null };

testRule(kubernetesApiRemoved, {
  "renames where the fields stay": {
    files: [cluster("1.35"), removed("batch/v1beta1", "CronJob", "on 1.35")],
    fixed: { "update-api-version": { "k8s/CronJob.yaml": "apiVersion: batch/v1" } },
  },
  "judges an ended cluster at the version that EKS moves it to": [
    cluster("1.24"),
    removed("autoscaling/v2beta2", "HorizontalPodAutoscaler", "every version that EKS supports"),
  ],
  "only advises where fields change": { files: removed("extensions/v1beta1", "Ingress", "pathType"), fixed: NO_FIX },
  "keeps an empty selector from matching every pod": {
    files: removed("policy/v1beta1", "PodDisruptionBudget", "empty selector", "selector: {}"),
    fixed: NO_FIX,
  },
  "knows the API of a typed resource": {
    files: marking(
      'resource "kubernetes_ingress" "a" {}',
      'resource "kubernetes_ingress" "a"',
      "error: kubernetes_ingress_v1",
    ),
    fixed: NO_FIX,
  },
  "is silent on other groups and kinds": [
    manifest("karpenter.sh/v1beta1", "NodePool", {}),
    manifest("policy/v1beta1", "Own", {}),
  ],
});

it("does not take a missing custom resource for a removed API", () => {
  const text = 'no matches for kind "NodePool" in version "karpenter.sh/v1beta1"';
  expect(kubernetesApiRemoved.symptoms.filter(({ pattern }) => pattern.test(text))).toEqual([]);
});
