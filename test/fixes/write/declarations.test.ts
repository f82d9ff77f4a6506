import { describe, expect, test } from "vitest";
import { printHcl } from "../../../server/edit/hcl/print";
import { usesOf } from "../../../server/evaluate/uses";
import * as write from "../../../server/fixes/write";
import { text } from "../../edit/support";
import { declarationOf, rootOf } from "../../support/fixture";
import { fixed, thing } from "./support";

const { addBlocks, assign, block, codeOf, freshName, reach, referTo, relabel, removeDeclaration, together } = write;

const pair = text`
  # The first.
  resource "thing" "a" {}

  resource "thing" "b" {
    id = thing.a.list[0].id

    depends_on = [thing.a]
  }
`;

test("a declaration gives way to another, and leaves depends_on", () => {
  const replace = (find) => {
    const old = find("thing.a");
    const name = freshName(old.module, "resource", "thing", "b");
    return together(removeDeclaration(old), addBlocks(old, block("resource", ["thing", name], { a: 1 })));
  };
  expect(fixed(pair, replace)).toBe(text`
    resource "thing" "b_2" {
      a = 1
    }

    resource "thing" "b" {
      id = thing.a.list[0].id
    }
  `);
});

test("references follow a new label", () => {
  expect(fixed(pair, (find) => relabel(find("thing.a"), { type: "other" }))).toBe(
    pair.replace('"thing" "a"', '"other" "a"').replaceAll("thing.a", "other.a"),
  );
});

test("an attribute is renamed within a reference", () => {
  const rename = (find) => write.renameAttribute(usesOf(find("thing.a"))[0].at, "list", "items");
  expect(fixed(pair, rename)).toBe(pair.replace(".list", ".items"));
});

describe("across modules", () => {
  const files = {
    "main.tf": text`
      module "net" {
        source = "./net"
      }

      module "app" {
        source = "./app"
        vpc    = module.net.id
      }
    `,
    "net/main.tf": 'resource "aws_vpc" "main" {\n  count = 1\n}\n',
    "net/outputs.tf": 'output "id" {\n  value = aws_vpc.main[0].id\n}\n',
    "app/main.tf": `variable "vpc" {}\n\n${thing("vpc = var.vpc")}`,
  };
  const vpc = "module.net.aws_vpc.main[0]";

  test("referTo uses what carries the reference already", () => {
    const root = rootOf(files);
    const from = (path) => root.modules.map((module) => referTo(declarationOf(root, vpc), path, module)?.text);
    expect(from(["id"])).toEqual(["module.net.id", "aws_vpc.main[0].id", "var.vpc"]);
    expect(from(["arn"])).toEqual([undefined, "aws_vpc.main[0].arn", undefined]);
  });

  const useArn = (find) => {
    const user = find("module.app.thing.a");
    const reached = reach(find(vpc), ["arn"], user.module);
    return reached && together(reached.patch, assign(user.body.get("arn"), reached.code));
  };

  test("reach adds the output, the variable and the argument", () => {
    expect(fixed(files, useArn)).toEqual({
      "main.tf": files["main.tf"]
        .replace("vpc    = module.net.id\n", "vpc     = module.net.id\n  vpc_arn = module.net.vpc_arn\n")
        .replace('source = "./app"', 'source  = "./app"'),
      "net/outputs.tf": `${files["net/outputs.tf"]}\noutput "vpc_arn" {\n  value = aws_vpc.main[0].arn\n}\n`,
      "app/main.tf": `variable "vpc" {}\n\nvariable "vpc_arn" {\n  description = "The arn of aws_vpc.main."\n}\n\n${thing("vpc = var.vpc", "arn = var.vpc_arn")}`,
    });
  });

  test("reach adds no variable to a module with two callers", () => {
    expect(fixed({ ...files, "more.tf": 'module "more" {\n  source = "./app"\n}\n' }, useArn)).toBeUndefined();
  });

  test("codeOf speaks each module's names", () => {
    const root = rootOf(files);
    const field = declarationOf(root, "module.app.thing.a").body.get("vpc");
    expect(root.modules.map((module) => printHcl(codeOf(field, module)))).toEqual([
      "module.net.id",
      "aws_vpc.main[0].id",
      "var.vpc",
    ]);
  });
});

test.each([
  ['"${local.n}-x"', '"${local.n}-x"'],
  ["[for s in thing.b.list : s.id]", "[for s in thing.b.list : s.id]"],
  ["each.value", '"k"'],
  ['"${each.key}/${thing.b.id}"', '"k/${thing.b.id}"'],
  ["f(each.key, thing.b.id)", undefined],
])("codeOf %s", (expression, expected) => {
  const root = rootOf(
    `locals {\n  n = "n"\n}\nresource "thing" "b" {}\n${thing('for_each = toset(["k"])', `a = ${expression}`)}`,
  );
  const code = codeOf(declarationOf(root, 'thing.a["k"]').body.get("a"), root.module);
  expect(code && printHcl(code)).toBe(expected);
});
