import { expect, test } from "vitest";
import * as write from "../../../server/fixes/write";
import { fixed, fixedThing, thing } from "./support";

const layered = (base, override) => ({ "main.tf": thing(...base), "override.tf": thing(...override) });

test("an argument is renamed, with its new form, in every layer", () => {
  const rename = (body) => write.renameKey(body.get("a"), "b", (only) => [only]);
  expect(fixedThing(layered(["a = 1"], ["a = 2"]), rename)).toEqual(layered(["b = [1]"], ["b = [2]"]));
  expect(fixedThing(layered(["b = [1]"], ["a = 2"]), rename)).toEqual({ "override.tf": thing("b = [2]") });
  expect(fixedThing(layered(["a = 1", "b = [1]"], ["a = 2"]), rename)).toBeUndefined();
});

test("what an override file hides goes with what is removed", () => {
  const after = layered(["c = 1"], ["d = 1"]);
  const before = (member) => layered([member, "c = 1"], [member, "d = 1"]);
  expect(fixedThing(before("a = 1"), (body) => write.remove(body.get("a")))).toEqual(after);
  expect(fixedThing(before("set {}"), (body) => write.remove(body.get("set", 0)))).toEqual(after);
});

test("a value and a nested block are written where they take effect", () => {
  expect(fixedThing(layered(["a = 1"], ["a = 2"]), (body) => write.assign(body.get("a"), 3))).toEqual({
    "override.tf": thing("a = 3"),
  });
  const add = (body) => write.addNestedBlock(body, write.block("set", []));
  expect(fixedThing(layered(["set { a = 1 }"], ["set { a = 2 }"]), add)).toEqual({
    "override.tf": thing("set { a = 2 }", "", "set {}"),
  });
});

test("a block is relabelled and removed with its overrides", () => {
  const files = layered(["a = 1"], ["a = 2"]);
  const relabelled = fixed(files, (find) => write.relabel(find("thing.a"), { name: "b" }));
  expect(Object.values(relabelled)).toEqual(Object.values(files).map((text) => text.replace('"a"', '"b"')));
  expect(fixed(files, (find) => write.removeDeclaration(find("thing.a")))).toEqual({
    "main.tf": "",
    "override.tf": "",
  });
});

test.each([
  'resource "other" "a" {}',
  "moved {\n  from = thing.old\n  to   = thing.a\n}",
  "removed {\n  from = other.a\n}",
])("a block is not relabelled beside %j", (text) => {
  expect(fixed(`${thing()}${text}\n`, (find) => write.relabel(find("thing.a"), { type: "other" }))).toBeUndefined();
});
