import { mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import { afterAll, beforeAll } from "vitest";
import { TextDocument } from "vscode-languageserver-textdocument";
import { startEditor, write } from "../lsp/editor";
import { textsOf } from "../support/fixture";

export const CURSOR = "‸";

/** One server for a whole test file. Each fixture gets a repository of its own, and has a `‸` in one file. */
export function sharedEditor({ capabilities, options } = {}) {
  let [editor, stop, count] = [undefined, undefined, 0];
  const root = realpathSync(mkdtempSync(join(tmpdir(), "책 ide (1) ")));
  beforeAll(async () => {
    editor = await startEditor(root, {
      capabilities,
      options: { eksPreflight: { scope: "openRoots" }, ...options },
      atEnd: (end) => (stop = end),
    });
  });
  afterAll(() => stop().finally(() => rmSync(root, { recursive: true })));

  return async function atCursor(fixture, ask) {
    const folder = `case${count++}`;
    mkdirSync(join(root, folder, ".git"), { recursive: true });
    const files = Object.entries(textsOf(fixture));
    for (const [name, text] of files) write(root, `${folder}/${name}`, text.replace(CURSOR, ""));
    const [name, text] = files.find(([, each]) => each.includes(CURSOR));
    const path = `${folder}/${name}`;
    editor.open(path);
    const document = editor.buffers.get(path);
    const params = { textDocument: { uri: document.uri }, position: document.positionAt(text.indexOf(CURSOR)) };
    try {
      return await ask({
        editor,
        document,
        request: (method, more) => editor.request(`textDocument/${method}`, { ...params, ...more }),
        /** A location as its file and the text that it covers. */
        describe({ uri, range }) {
          const target = TextDocument.create(uri, "", 0, editor.text(editor.name(uri)));
          return `${relative(folder, editor.name(uri))} ${target.getText(range)}`.trim();
        },
      });
    } finally {
      editor.close(path);
    }
  };
}

/** The hover's Markdown, with each link to a file as `[label]`. */
export function hoverIn(atCursor) {
  return (fixture) =>
    atCursor(fixture, async ({ request }) => (await request("hover"))?.contents.value.replace(/\(<file:.*?>\)/g, ""));
}

export const call = (source, body) => `module "it" {\n  source = "${source}"\n  ${body}\n}\n`;
export const eks = (body, version) =>
  call("terraform-aws-modules/eks/aws", version ? `version = "${version}"\n  ${body}` : body);
export const release = (chart, repository, body) =>
  `resource "helm_release" "it" {\n  name = "it"\n  chart = "${chart}"\n  repository = "${repository}"\n  ${body}\n}\n`;
export const controller = (body) => release("aws-load-balancer-controller", "https://aws.github.io/eks-charts", body);
export const ROOT = 'provider "aws" {}\n';

/** A root whose state `STATE_READER` reads. */
export const NETWORK = `#- network/main.tf
terraform {
  backend "s3" {
    bucket = "states"
    key    = "network"
  }
}
output "name" { value = "shop-net" }
output "cidr" { value = "10.0.0.0/16" }
`;
export const STATE_READER = `${ROOT}data "terraform_remote_state" "network" {
  backend = "s3"
  config  = { bucket = "states", key = "network" }
}
`;

export const UNITS = `#- modules/app/main.tf
variable "size" {
  type        = number
  description = "How many [there](are)."
}
variable "limits" {
  type    = object({ cpu = string, memory = optional(string) })
  default = null
}
output "size" { value = var.size }
#- live/base/terragrunt.hcl
terraform { source = "../../modules/app" }
inputs = { size = 3 }
`;
export const DEPENDENT = `#- live/web/terragrunt.hcl
terraform { source = "../../modules/app" }
dependency "base" { config_path = "../base" }
`;

export const fluxRelease = (rest) => `apiVersion: source.toolkit.fluxcd.io/v1
kind: HelmRepository
metadata: { name: eks, namespace: kube-system }
spec: { url: "https://aws.github.io/eks-charts" }
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: { name: controller, namespace: kube-system }
spec:
  chart:
    spec:
      chart: aws-load-balancer-controller
      version: 1.8.1
      sourceRef: { kind: HelmRepository, name: eks }
${rest}
`;

export const argoApplication = (helm) => `apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: { name: controller }
spec:
  destination: { namespace: kube-system, server: "https://kubernetes.default.svc" }
  source:
    repoURL: https://aws.github.io/eks-charts
    chart: aws-load-balancer-controller
    targetRevision: 1.8.1
    helm:
${helm}
`;
