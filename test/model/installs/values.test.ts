import { describe, expect, it } from "vitest";
import { textOf } from "../../../server/syntax/source";
import { installsIn, plain, release } from "./support";

const valuesOf = (body, files = "") => installsIn(`${release(body)}\n${files}`)[0].values;
const merged = (body, files) => plain(valuesOf(body, files).value);
const set = (name, value, more = "") => `set = [{ name = "${name}", value = ${value}${more} }]`;

describe("the syntax of set", () => {
  it.each([
    ["a.b", '"x"', { a: { b: "x" } }],
    ["a.b\\\\.c/d", '"x"', { a: { "b.c/d": "x" } }],
    ["a[1].b", '"x"', { a: [null, { b: "x" }] }],
    ["a[0][0]", '"x"', { a: [["x"]] }],
    ["a", '"{x,1}"', { a: ["x", 1] }],
    ["a", '"x\\\\,y"', { a: "x,y" }],
    ["a", '"x,b=y"', { a: "x" }],
    ["a", '"TRUE"', { a: true }],
    ["a", '"null"', { a: null }],
    ["a", '"007"', { a: "007" }],
    ["a", "1.5", { a: "1.5" }],
    ["a", '"80"', { a: 80 }],
    ["a", '"{${join(",", data.x.y.z)}}"', { a: ["…"] }],
    ["a[${data.x.y.z}]", '"x"', { a: ["x", "…"] }],
    ["a[9999999999]", '"x"', { a: ["x", "…"] }],
  ])("reads %s = %s", (name, value, expected) => {
    expect(merged(set(name, value))).toEqual(expected);
  });

  it("keeps a string with type string", () => {
    expect(merged(set("a", '"80"', ', type = "string"'))).toEqual({ a: "80" });
  });

  it("points each key at its segment of the name", () => {
    const values = valuesOf(set("podLabels.a\\\\.b", '"x"'));
    expect(textOf(values.get("podLabels").keyPlace)).toBe("podLabels");
    expect(textOf(values.get("podLabels", "a.b").keyPlace)).toBe("a\\\\.b");
  });
});

describe("merging", () => {
  it("lays values in order, then set, set_list and set_sensitive", () => {
    const body = `
      set_sensitive {
        name  = "d"
        value = "secret"
      }
      set_list {
        name  = "c"
        value = ["1", "z"]
      }
      dynamic "set" {
        for_each = { "m.y" = 3, c = "lost", d = "lost", "l[1]" = "b" }
        content {
          name  = set.key
          value = set.value
        }
      }
      values = [file("a.yaml"), yamlencode({ m = { x = null, z = 4 }, l = ["a"] })]`;
    const values = valuesOf(body, "  #- a.yaml\n  m: { w: 0, x: 1, y: 2 }\n  l: [p, q, r]");
    expect(plain(values.value)).toEqual({ m: { w: 0, x: null, y: 3, z: 4 }, l: ["a", "b"], c: [1, "z"], d: "…" });
    expect(values.get("m", "w").keyPlace.file.path).toMatch(/a\.yaml$/);
  });

  it("lets an unknown layer override what is below it, and not what is above", () => {
    expect(merged(`values = ["a: { b: 1 }", data.x.y.z]\n${set("a.c", '"2"')}`)).toEqual({
      a: { b: "…", c: 2, "…": "…" },
      "…": "…",
    });
  });

  it("lets an unknown name open only the map that it lies in", () => {
    expect(merged(`values = ["{ a: { b: 1 }, c: 2 }"]\n${set("a.${data.x.y.z}", '"x"')}`)).toEqual({
      a: { b: "…", "…": "…" },
      c: 2,
    });
  });

  it("lets a partly known name override only the keys that it could be", () => {
    const values = valuesOf(`values = ["{ podA: 1, other: 2 }"]\n${set("pod${data.x.y.z}", '"x"')}`);
    expect([values.get("podA").isUnknown, values.get("other").number(), values.get("more").isAbsent]).toEqual([
      true,
      2,
      true,
    ]);
  });

  it("takes values that do not parse for unknown", () => {
    expect(valuesOf('values = ["a: [1"]').get("b").isUnknown).toBe(true);
  });
});
