import { mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { createService } from "../../server/service/service";
import { textOf } from "../../server/syntax/source";
import { textsOf } from "../support/fixture";

const TEXTS = textsOf(`
  provider "aws" {}

  resource "aws_eks_cluster" "main" {}

  resource "aws_iam_role" "dns" {
    name = "shop-dns"
  }

  resource "helm_release" "dns" {
    chart  = "external-dns"
    values = [file("plain.yaml"), templatefile("template.yaml", { role = aws_iam_role.dns.arn })]
    set    = [{ name = "serviceAccount.annotations.eks\\\\.amazonaws\\\\.com/role-arn", value = local.role }]
  }

  locals {
    role = aws_iam_role.dns.arn
  }
  #- plain.yaml
  policy: sync
  #- template.yaml
  serviceAccount:
    annotations:
      eks.amazonaws.com/role-arn: \${role}
  #- account.yaml
  apiVersion: v1
  kind: ServiceAccount
  metadata:
    name: web
    annotations:
      eks.amazonaws.com/role-arn: arn:aws:iam::482910573846:role/shop-dns`);

const ROLE = 'main.tf resource "aws_iam_role" "dns"';

describe("go to definition", () => {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "eks-preflight-")));
  for (const [name, text] of Object.entries(TEXTS)) writeFileSync(join(folder, name), text);
  afterAll(() => rmSync(folder, { recursive: true }));

  it.each([
    ["main.tf", "plain.yaml", ["plain.yaml "]],
    ["main.tf", "template.yaml", ["template.yaml "]],
    ["main.tf", "local.role", [ROLE]],
    ["template.yaml", "${role}", [ROLE]],
    ["account.yaml", "arn:aws", [ROLE]],
    ["plain.yaml", "policy", ['main.tf resource "helm_release" "dns"']],
    ["main.tf", "external-dns", []],
    ["account.yaml", "web", []],
  ])("leads from %s at %s", async (name, text, expected) => {
    const service = createService({ folders: [folder], log: console.error });
    const spans = await service.definitions(join(folder, name), TEXTS[name].indexOf(text) + 1);
    expect(spans.map((span) => `${basename(span.file.path)} ${textOf(span)}`)).toEqual(expected);
  });
});
