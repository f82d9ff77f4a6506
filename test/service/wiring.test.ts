import { expect, test } from "vitest";
import { RULES } from "../../server/rules";
import { ASPECTS, diagramsOf } from "../../server/service/wiring";
import { cluster, controller, NETWORK } from "../features/graph/support";
import { sandbox } from "./sandbox";

const STRICT = "node_security_group_enable_recommended_rules";

async function diagrams(files) {
  const { service, path } = await sandbox(files, RULES);
  return diagramsOf(service, [path(".")], { locate: ({ file, start, end }) => file.text.slice(start, end) });
}

const webhookOf = ({ arrows }) => arrows.find(({ lines }) => lines[0] === "webhook 9443");

test("every rule that marks a link exists", () => {
  expect(RULES.map(({ id }) => id)).toEqual(expect.arrayContaining(Object.keys(ASPECTS)));
});

test("findings on the network mark the links to their own subnets", async () => {
  const network = NETWORK.replace("enable_nat_gateway = true", "").replace(/public_subnet_tags.*/, "");
  const [{ boxes, arrows }] = await diagrams({ "main.tf": network + cluster() + controller() });
  const marks = arrows.flatMap(({ to, lines, notes }) =>
    notes.map(({ rule }) => [rule, lines[0], boxes.find(({ id }) => id === to).title]),
  );
  expect(marks).toEqual([
    ["nodes-have-no-egress", "runs in", "module.vpc.private_subnets"],
    ["subnet-missing-elb-tag", "internet-facing", "module.vpc.public_subnets"],
  ]);
});

test("a finding breaks its own link, and no other", async () => {
  const [{ arrows }] = await diagrams({ "main.tf": NETWORK + cluster() + controller(undefined, "kube-system:other") });
  expect(arrows.filter(({ state }) => state !== "sound")).toMatchObject([
    {
      state: "broken",
      lines: ["IRSA", "allows CreateLoadBalancer"],
      notes: [{ rule: "irsa-subject-mismatch", message: expect.stringContaining("kube-system:other") }],
    },
  ]);
});

test.each([
  ["a comment", { "main.tf": "# eks-preflight: ignore-file webhook-port-blocked\n" }],
  ["the configuration", { ".eks-preflight.yaml": "rules:\n  webhook-port-blocked: off\n" }],
])("a link whose finding %s hides is unknown, and not sound", async (_, files) => {
  const main = (files["main.tf"] ?? "") + NETWORK + cluster(`${STRICT} = false`) + controller();
  const [diagram] = await diagrams({ ...files, "main.tf": main });
  expect(webhookOf(diagram)).toMatchObject({ state: "unknown", notes: [] });
});

const SWITCHED = `variable "open" {}\n${NETWORK}${cluster(`${STRICT} = var.open`)}${controller()}`;

test("of the roots that share a module, each has its own findings", async () => {
  const root = (open) => `provider "aws" {}\nmodule "shop" {\n  source = "../shop"\n  open = ${open}\n}\n`;
  const drawn = await diagrams({
    "shop/main.tf": SWITCHED,
    "a/main.tf": root(false),
    "b/main.tf": root(true),
    "c/main.tf": root(false),
  });
  expect(drawn.map((diagram) => webhookOf(diagram).state)).toEqual(["broken", "sound", "broken"]);
});

test("a root has a diagram for each way in which its tfvars files wire it", async () => {
  const drawn = await diagrams({
    "main.tf": `provider "aws" {}\n${SWITCHED}`,
    "dev.tfvars": "open = true\n",
    "test.tfvars": "open = true\n",
    "prod.tfvars": "open = false\n",
  });
  expect(drawn.map((diagram) => [diagram.varFiles, webhookOf(diagram).state])).toEqual([
    [["dev.tfvars", "test.tfvars"], "sound"],
    [["prod.tfvars"], "broken"],
  ]);
});
