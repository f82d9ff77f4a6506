import { relative } from "node:path";
import { expect } from "vitest";
import { memoised } from "../../../server/common/memo";
import { UPGRADES } from "../../../server/features/upgrades";
import { RULES } from "../../../server/rules";
import { runUpgrade } from "../../../server/service/upgrading";
import { sandbox } from "../../service/sandbox";
import { isSampled } from "../../support/depth";
import { textsOf } from "../../support/fixture";
import { runTerraform, terraformPath } from "../../support/terraform";

const formatted = memoised((text) => runTerraform(["fmt", "-"], { input: text }).stdout);

/** Runs an upgrade on a formatted fixture, and holds the result to `terraform fmt`. Texts come back with single spaces. */
export async function upgraded(name, fixture, paths = ["."]) {
  const format = terraformPath && isSampled(JSON.stringify(fixture)) ? formatted : (text) => text;
  const texts = Object.fromEntries(Object.entries(textsOf(fixture)).map(([file, text]) => [file, format(text)]));
  const { service, path } = await sandbox(texts, RULES);
  const { rewrites, notes } = await runUpgrade(service, UPGRADES[name], paths.map(path));
  for (const { after } of rewrites) expect(after).toBe(format(after));
  const files = Object.fromEntries(
    rewrites.map(({ before, after }) => [relative(path("."), before.path), after.replace(/\s+/g, " ")]),
  );
  const listed = (kind) =>
    notes
      .filter((note) => note.kind === kind)
      .map(({ message }) => message)
      .join("\n");
  return { files, main: files["main.tf"], listed };
}

export const PROVIDER = 'provider "aws" {}';

export const call = (name, path, version, body) => `
module "${name}" {
  source  = "terraform-aws-modules/${path}"
  version = "${version}"

${body}
}
`;

export const cluster = (version, body = "", kubernetes = "1.33") =>
  call("eks", "eks/aws", version, `cluster_name = "shop"\ncluster_version = "${kubernetes}"\n${body}`);

export const requiring = (provider, version) => `
terraform {
  required_providers {
    ${provider} = {
      source  = "hashicorp/${provider}"
      version = "${version}"
    }
  }
}
`;
