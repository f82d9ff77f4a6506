import { describe, expect, it } from "vitest";
import { validateHcl } from "../../server/host/validator";
import { parseYaml } from "../../server/syntax/yaml/parse";
import yaml from "../../snippets/yaml.json";
import { checkTexts } from "../support/rules";
import { runTerraform, terraformPath } from "../support/terraform";
import {
  ALL_TOGETHER,
  BASE,
  beside,
  CLOSED_NODES,
  KARPENTER,
  NO_NAT,
  PRIVATE_CLUSTER,
  PROJECTS,
  SNIPPETS,
  text,
} from "./projects";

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

it.each(Object.entries(ALL_TOGETHER))("all snippets together, %s, have no finding at all", async (_, files) => {
  const { findings } = await checkTexts(files);
  expect(findings.map(({ rule, path, message }) => `${rule} in ${path}: ${message}`)).toEqual([]);
});

it("tries every line of every snippet together with the others", () => {
  const linesOf = (content) => content.split("\n").map((line) => line.trim());
  const tried = new Set(Object.values(ALL_TOGETHER).flatMap(Object.values).flatMap(linesOf));
  const lines = Object.keys(PROJECTS).flatMap((name) => linesOf(text(name)));
  expect(lines.filter((line) => !tried.has(line))).toEqual([]);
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
