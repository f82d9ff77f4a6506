import { describe, expect, test } from "vitest";
import { access } from "../../../server/evaluate/expression/access";
import { iterate } from "../../../server/evaluate/expression/iterate";
import { referencesWithin } from "../../../server/evaluate/inspect";
import { sameText } from "../../../server/evaluate/text";
import { textOf } from "../../../server/syntax/source";
import { evaluated, plain, valueOf } from "./support";

const FIXTURE = `
variable "open" {}
variable "ports" {
  type    = map(object({ from = number, note = optional(string), rule = optional(string, "tcp") }))
  default = { api = { from = "443", extra = true } }
}
variable "wrong" {
  type    = list(string)
  default = { a = 1 }
}
locals {
  tags   = { Team = "core", "kubernetes.io/role/elb" = 1 }
  port   = 9443
  id     = module.eks.cluster_id
  broken = [][0]
}
module "eks" { source = "terraform-aws-modules/eks/aws" }
resource "aws_iam_role" "dns" { name = "external-dns" }
resource "aws_subnet" "some" { count = var.open }
`;

const value = (text) => valueOf(text, FIXTURE);
const references = (text) => referencesWithin(value(text)).map(({ target, path }) => [target.name, ...path].join("."));

describe("what an unknown leaves known", () => {
  test.each([
    [`"a-\${var.open}-\${1 + 1}"`, "a-?-2"],
    [`"a%{ if var.open }b%{ endif }%{ for x in var.open }c%{ endfor }"`, "a??"],
    [`[false && var.open, var.open || true, true && var.open]`, [false, true, "?"]],
    [`[var.open ? "a" : "a", var.open ? "a" : "b"]`, ["a", "?"]],
    [`merge({ a = 1 }, var.open, { b = null })`, { a: "?", b: null, "…": "…" }],
    [`merge({ a = 1, b = 2 }, var.open ? { a = 3 } : {})`, { a: "?", b: 2, "…": "…" }],
    [`{ Name = 1, "cluster/a" = 2, "cluster/\${var.open}" = 3 }`, { Name: 1, "cluster/a": "?", "cluster/?": 3 }],
    [`[for x in [1, 2] : x if x == 1 || var.open]`, [1, "…"]],
    [`{ for k, v in merge(var.open, { a = 1 }) : k => v }`, { a: 1, "…": "…" }],
    [`[length(toset([var.open, "a"])), length([var.open, "a"])]`, ["?", 2]],
    [`[try(var.open.a, 1), try([var.open.a], []), can(var.open.a)]`, ["?", "?", "?"]],
    [`[try(local.tags.nothing, 1), can(local.tags.nothing)]`, [1, false]],
    [`[true ? 1 : var.open, (true ? 1 : var.open) == 1]`, [1, "?"]],
    [`[0.1 + 0.2, 9007199254740993, ceil(5 / 3)]`, ["?", "?", 2]],
  ])("%s", (text, expected) => expect(plain(value(text))).toEqual(expected));

  test("unknowns are equal only when they were derived alike", () => {
    const same = (a, b) => sameText(...value(`[${a}, ${b}]`).items);
    expect(same(`replace(var.open, "ab", "")`, `replace(var.open, "ab", "")`)).toBe(true);
    expect(same(`var.open[*].a`, `var.open[*].b`)).toBeUndefined();
    expect(same(`[for x in var.open : 1 if x.a]`, `[for x in var.open : 1 if x.b]`)).toBeUndefined();
    expect(same(`uuid()`, `uuid()`)).toBeUndefined();
  });
});

describe("errors", () => {
  test("a failing item spoils only itself, and its note quotes no value", () => {
    const { value, root } = evaluated(`{ a = 1, b = ["hunter2"]["hunter3"] }`);
    expect(plain(value)).toEqual({ a: 1, b: "?" });
    expect(root.unresolved.map(({ at, message }) => [textOf(at), message])).toEqual([
      [`["hunter2"]["hunter3"]`, "This expression was not evaluated: an index matches no element."],
    ]);
  });

  test("try sees a failing item, but not the failure of a local", () => {
    expect(plain(value(`[try([1, [][0]], "caught"), try(local.broken, "caught")]`))).toEqual(["caught", "?"]);
  });

  test("what is caught or not taken leaves no note", () => {
    const { notes } = evaluated(`[try([][0], 1), true ? [] : [file("none")], "\${false && [][0]}"]`);
    expect(notes).toEqual([]);
  });

  test("an entry that is not needed is not evaluated", () => {
    expect(evaluated("merge(local, {}).port", FIXTURE).notes).toEqual([]);
  });
});

describe("traces", () => {
  test.each([
    `local.port`,
    `"\${local.port}"`,
    `true ? local.port : "none"`,
    `try(local.tags.nothing, local.port)`,
    `coalesce(null, tostring(local.port))`,
    `lookup(merge({ a = local.port }, {}), "a", 0)`,
    `element(concat([], [for p in [local.port] : p]), 0)`,
  ])("%s passes the origin through", (text) => expect(textOf(value(text).origin)).toBe("9443"));

  test("a new value has the expression that made it", () => {
    expect(textOf(value("[local.port + 1][0]").origin)).toBe("local.port + 1");
  });

  test.each([`merge(local.tags, var.open)`, `tomap(local.tags)`, `{ for k, v in local.tags : k => v }`])(
    "%s keeps where an entry was written",
    (text) => expect(textOf(value(text).entries.get("Team").written)).toBe("Team"),
  );

  test("a reference points to the traversal that made it", () => {
    const { reference, origin } = value("local.id");
    expect([reference.path, textOf(reference.at), textOf(origin)]).toEqual([
      ["cluster_id"],
      "module.eks.cluster_id",
      "module.eks.cluster_id",
    ]);
  });

  test("an attribute that the files decide is known, and still a reference", () => {
    const name = value("aws_iam_role.dns.name");
    expect([name.value, textOf(name.origin), textOf(name.reference.at)]).toEqual([
      "external-dns",
      `"external-dns"`,
      "aws_iam_role.dns.name",
    ]);
  });

  test.each([
    ["aws_subnet.some[3].id", "some.id"],
    ["element(aws_subnet.some[*].id, var.open)", "some.id"],
    ["[for subnet in values(aws_subnet.some) : subnet.id]", "some.id"],
    ["slice(module.eks.things[*].id, 0, 1)", "eks.things"],
    ["[for x in var.open : aws_iam_role.dns.arn]", "dns.arn"],
    ["try(var.open.a, aws_iam_role.dns.arn)", "dns.arn"],
  ])("%s keeps its reference", (text, expected) => expect(references(text)).toContain(expected));

  test("a block with an unknown count gives an open list", () => {
    expect(plain(value("[aws_subnet.some[*].id, can(aws_subnet.some[0].id)]"))).toEqual([["?", "…"], "?"]);
  });
});

describe("type constraints", () => {
  test("convert, drop and fill in, and keep what was written", () => {
    const api = value("var.ports.api");
    expect(plain(api)).toEqual({ from: 443, note: null, rule: "tcp" });
    const from = api.entries.get("from");
    expect([textOf(from.written), textOf(from.value.origin)]).toEqual(["from", `"443"`]);
  });

  test("a value that Terraform would reject is unknown", () => {
    const { value, notes } = evaluated("var.wrong", FIXTURE);
    expect([value.kind, notes]).toEqual(["unknown", [expect.stringContaining("a list is required")]]);
  });
});

test("iterate goes in Terraform's order, and access tells absent from unknown", () => {
  const map = value(`{ b = 1, a = 2 }`);
  expect(iterate(map).items.map(({ key }) => key.value)).toEqual(["a", "b"]);
  expect(iterate(value(`concat([1], var.open)`)).isComplete).toBe(false);
  expect([access(map, "c"), access(value("var.open"), "c").kind]).toEqual([undefined, "unknown"]);
});

test("knows the length of a slice of an unknown list, but not that it succeeds", () => {
  const zones = (text) => plain(valueOf(text.replaceAll("ZONES", "data.zones.all.names"), 'data "zones" "all" {}'));
  expect(zones("slice(ZONES, 1, 4)")).toEqual(["?", "?", "?"]);
  expect(zones("[for index, zone in slice(ZONES, 0, 2) : index]")).toEqual([0, 1]);
  expect(zones("try(slice(ZONES, 0, 2), [])")).toBe("?");
  expect(zones("slice(ZONES, 0, length(ZONES))")).toBe("?");
});
