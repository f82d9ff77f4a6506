import { execApiVersionRemoved } from "../../../server/rules/modules/exec-api-version-removed";
import { testRule } from "../../support/rules";
import { marking } from "../../support/terraform-texts";
import { locking, requiring } from "./support";

const ALPHA = '"client.authentication.k8s.io/v1alpha1"';
const KUBERNETES = `provider "kubernetes" {\n  exec {\n    api_version = ${ALPHA}\n  }\n}\n`;

testRule(execApiVersionRemoved, {
  "fixes the value where it is written": {
    files: [
      marking(
        `locals {\n  api = ${ALPHA}\n}\n`,
        ALPHA,
        "info: helm provider will get no credentials once something uses it",
      ),
      'provider "helm" {\n  kubernetes = { exec = { api_version = local.api } }\n}\n',
    ],
    fixed: { "use-exec-v1beta1": { "main.tf": 'api = "client.authentication.k8s.io/v1beta1"' } },
  },
  "judges the newest release in range": [
    marking(KUBERNETES, ALPHA, "error"),
    'data "kubernetes_nodes" "all" {}\n',
    requiring("kubernetes", "~> 2.10"),
  ],
  "accepts an older provider": [KUBERNETES, requiring("kubernetes", "~> 2.10.0")],
  "heeds the lock file": [KUBERNETES, locking("kubernetes", "2.11.0")],
});
