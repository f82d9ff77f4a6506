import { symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { subjectOf } from "../../server/model/stack";
import { declarationsOf } from "../../server/model/terraform/declarations";
import { ROOT } from "./probes";
import { sandbox } from "./sandbox";

/**
 * Reports a `probe` whose `value` is not what it `wants`. Each form of its fix is a list of replacements, made in
 * whichever of the root's files holds the text.
 */
function mending(...forms) {
  const rule = {
    id: "unwanted",
    severity: "error",
    fixes: { mend: { safety: "safe" } },
    built: 0,
    *check(stack) {
      const { modules, varFiles } = stack.root;
      const files = [...modules.flatMap((module) => module.files), ...varFiles];
      const replace = ([old, text]) => {
        const file = files.find((each) => each.text.includes(old));
        return { file, start: file.text.indexOf(old), end: file.text.indexOf(old) + old.length, text };
      };
      for (const probe of declarationsOf(stack, "resource")) {
        const [value, wants] = [probe.body.get("value"), probe.body.get("wants").string()];
        if (wants === undefined || value.is(wants) !== false) continue;
        const fixes = () => {
          rule.built++;
          return forms.map((form, index) => ({ id: "mend", title: `Form ${index + 1}`, patch: form.map(replace) }));
        };
        yield { subject: subjectOf(probe), at: value.keyPlace, message: "It is unwanted.", fixes };
      }
    },
  };
  return rule;
}

const CURE = ['"old"', '"new"'];
const probe = (value, wants = '"new"', name = "a") =>
  `resource "aws_probe" "${name}" {\n  value = ${value}\n  wants = ${wants}\n}\n`;
const FAULTY = ROOT + probe('"old"');
const SHARED = `variable "wants" {}\n${probe('"old"', "var.wants")}`;
const calling = (wants, name = "m", source = "../m") =>
  `module "${name}" {\n  source = "${source}"\n  wants  = ${wants}\n}\n`;

async function offered(files, forms = [[CURE]], paths = undefined, options = undefined) {
  const box = await sandbox(files, [mending(...forms)]);
  const { findings } = await box.check(paths, options?.(box));
  expect(findings).not.toEqual([]);
  return findings[0].fixes().map(({ title, safe }) => `${title}, ${safe ? "safe" : "unsafe"}`);
}

describe("the gate", () => {
  test("admits a fix that cures its finding, and builds it only when asked", async () => {
    const rule = mending([CURE]);
    const box = await sandbox({ "main.tf": FAULTY }, [rule]);
    const { findings } = await box.check();
    expect(rule.built).toBe(0);
    expect(findings[0].fixes()).toMatchObject([{ title: "Form 1", safe: true }]);
    expect(box.service.read(box.path("main.tf")).text).toBe(FAULTY);
    expect((await box.check()).findings).toHaveLength(1);
  });

  test("offers the first form that works", async () => {
    expect(await offered({ "main.tf": FAULTY }, [[['"old"', '"worse"']], [CURE], [CURE]])).toEqual(["Form 2, safe"]);
  });

  test("tries many fixes of one rule together, and still finds the one that does harm", async () => {
    const names = Array.from({ length: 128 }, (_, index) => `n${index}`);
    const text = ROOT + names.map((name) => probe('"old"', '"new"', name)).join("");
    const rule = mending();
    const each = {
      ...rule,
      check: (stack) =>
        [...rule.check(stack)].map((fault) => {
          const value = fault.subject.declaration.body.get("value").place;
          const patch = [{ ...value, text: fault.subject.label.endsWith("n100") ? '"worse"' : '"new"' }];
          return { ...fault, fixes: () => [{ id: "mend", title: "Mend", patch }] };
        }),
    };
    const box = await sandbox({ "main.tf": text }, [each]);
    const { findings } = await box.check();
    expect(findings.filter(({ fixes }) => fixes().length === 0).map(({ subject }) => subject)).toEqual([
      "aws_probe.n100",
    ]);
    expect(box.takeJudged().length).toBeLessThan(32);
  });

  test.each([
    [true, 1],
    [false, 0],
  ])("does not blame a fix for the fault that it uncovers, if that was latent: %s", async (wasLatent, count) => {
    const second = {
      id: "second",
      severity: "error",
      fixes: {},
      check: (stack) =>
        declarationsOf(stack, "resource").flatMap((each) => {
          const isLatent = each.body.get("value").is("old");
          return isLatent && !wasLatent ? [] : { subject: subjectOf(each), at: each.place, message: "Too.", isLatent };
        }),
    };
    const { findings } = await (await sandbox({ "main.tf": FAULTY }, [mending([CURE]), second])).check();
    expect(findings.map(({ fixes }) => fixes().length)).toEqual([count]);
  });

  const BLOCK = 'resource "aws_thing" "b" {}';
  test.each([
    ["breaks the syntax", BLOCK, "resource {"],
    ["takes a name that is in use", BLOCK, 'resource "aws_probe" "a" {}'],
    ["takes the name of a local", `locals { x = 1 }\n${BLOCK}`, "locals { x = 2 }"],
    ["leaves an output behind", `output "o" { value = aws_thing.b.id }\n${BLOCK}`, ""],
    [
      "leaves a reference to another provider's resource",
      `output "o" { value = acme_key.b.id }\nresource "acme_key" "b" {}\n${BLOCK}`,
      "",
      'resource "acme_key" "b" {}',
    ],
    ["leaves a depends_on behind", `resource "aws_thing" "c" { depends_on = [aws_thing.b] }\n${BLOCK}`, ""],
    ["closes a cycle", `locals { x = aws_thing.b.id }\n${BLOCK}`, 'resource "aws_thing" "b" { x = local.x }'],
    ["makes a count unknown", BLOCK, 'resource "aws_thing" "b" { for_each = toset([aws_probe.a.id]) }'],
  ])("refuses a fix that %s", async (_, rest, replacement, replaced = BLOCK) => {
    const files = { "main.tf": `${FAULTY}${rest}\n` };
    expect(await offered(files, [[CURE, [replaced, replacement]], [CURE]])).toEqual(["Form 2, safe"]);
  });

  test("refuses a fix that leaves an override file, a function or a variable with what it cannot take", async () => {
    const withLocal = (rest) => ({ "main.tf": `${FAULTY}locals { list = ["x"] }\n${rest}\n` });
    const toMap = [[CURE, ['["x"]', "{ x = 1 }"]]];
    expect(await offered(withLocal(""), toMap)).toEqual(["Form 1, safe"]);
    expect(await offered(withLocal('output "o" { value = element(local.list, 0) }'), toMap)).toEqual([]);
    const typed = { "m/main.tf": 'variable "wants" { type = list(string) }\nlocals { w = var.wants }\n' };
    expect(await offered({ ...withLocal(calling("local.list", "m", "./m")), ...typed }, toMap)).toEqual([]);
    const overridden = { "main.tf": `${FAULTY}${BLOCK}\n`, "override.tf": `${BLOCK}\n` };
    expect(await offered(overridden, [[CURE, ['"b"', '"c"']]])).toEqual([]);
  });

  describe("looks at every reader of the text, whichever path was named", () => {
    const roots = (prod) => ({
      "m/main.tf": SHARED,
      "dev/main.tf": ROOT + calling('"new"'),
      "prod/main.tf": ROOT + calling(prod),
    });

    test.each([
      ['"old"', []],
      ["null", ["Form 1 (also changes module.m in prod), unsafe"]],
      ['"new"', ["Form 1 (also changes module.m in prod), safe"]],
    ])("another root, which wants %s", async (wants, fixes) => {
      expect(await offered(roots(wants), undefined, ["dev"])).toEqual(fixes);
    });

    test("another root, in which the finding is suppressed", async () => {
      const files = {
        ...roots('"new"'),
        "prod/main.tf": `${ROOT}# eks-preflight: ignore unwanted\n${calling('"new"')}`,
      };
      expect(await offered(files, undefined, ["dev"])).toEqual(["Form 1 (also changes module.m in prod), unsafe"]);
    });

    test("another call in the same root", async () => {
      const main = ROOT + calling('"new"', "a", "./m") + calling("null", "b", "./m");
      expect(await offered({ "m/main.tf": SHARED, "main.tf": main })).toEqual([
        "Form 1 (also changes module.b), unsafe",
      ]);
    });

    test.each([
      ["with no file named", undefined],
      ["with --var-file", (box) => ({ varFiles: [box.path("dev.tfvars")] })],
    ])("another tfvars file, %s", async (_, options) => {
      const files = (prod) => ({
        "main.tf": ROOT + SHARED,
        "dev.tfvars": 'wants = "new"',
        "prod.tfvars": `wants = ${prod}`,
      });
      expect(await offered(files('"old"'), undefined, undefined, options)).toEqual([]);
      expect(await offered(files("null"), undefined, undefined, options)).toEqual([
        "Form 1 (also changes aws_probe.a with prod.tfvars), unsafe",
      ]);
    });

    test("another reader of a local", async () => {
      const main = `${ROOT}locals { v = "old" }\n${probe("local.v")}`;
      expect(await offered({ "main.tf": main })).toEqual(["Form 1, safe"]);
      expect(await offered({ "main.tf": `${main}resource "aws_bucket" "b" { name = local.v }\n` })).toEqual([
        "Form 1 (also changes aws_bucket.b), unsafe",
      ]);
    });

    test("a root that links to the file", async () => {
      const files = { "dev/main.tf": `${ROOT}locals { w = "new" }\n`, "dev/shared.tf": probe('"old"', "local.w") };
      const box = await sandbox({ ...files, "prod/main.tf": `${ROOT}locals { w = "old" }\n` }, [mending([CURE])]);
      symlinkSync("../dev/shared.tf", box.path("prod/shared.tf"));
      expect((await box.check(["dev"])).findings.map(({ fixes }) => fixes())).toEqual([[]]);
    });

    test("as it is now", async () => {
      const box = await sandbox(roots('"old"'), [mending([CURE])]);
      expect((await box.check(["dev"])).findings[0].fixes()).toEqual([]);
      box.service.setBuffer(box.path("prod/main.tf"), ROOT);
      expect((await box.check(["dev"])).findings[0].fixes()).toHaveLength(1);
    });
  });
});
