import { describe, expect, it } from "vitest";
import { decode, looseFileValue } from "../../server/evaluate/decode";
import { Field } from "../../server/evaluate/field";
import { sketch } from "../../server/evaluate/text";
import { textOf } from "../../server/syntax/source";
import { declarationOf, rootOf } from "../support/fixture";

function valuesOf(expression, more = {}) {
  const declarations = 'variable "open" {}\nvariable "port" {\n  default = 9443\n}\nresource "role" "a" {}\n';
  const root = rootOf({ "main.tf": `${declarations}resource "box" "a" {\n  values = ${expression}\n}\n`, ...more });
  return declarationOf(root, "box.a").body.get("values").decoded();
}

const heredoc = (...lines) => `<<-EOT\n${lines.map((line) => `    ${line}\n`).join("")}  EOT`;

describe("YAML in a heredoc", () => {
  const values = valuesOf(
    heredoc("image:", "  tag: v1", "port: ${var.port}", "role: ${role.a.arn}", "name: x-${var.open}"),
  );

  it("points into the heredoc", () => {
    const tag = values.get("image", "tag");
    expect([textOf(tag.keyPlace), textOf(tag.place), tag.place.host]).toEqual(["tag", "v1", "heredoc"]);
  });

  it("follows an interpolation to where it was written", () => {
    expect([values.get("port").number(), textOf(values.get("port").place)]).toEqual([9443, "9443"]);
  });

  it("keeps references and the known parts of a string", () => {
    expect(values.get("role").reference.target.address).toBe("role.a");
    expect(sketch(values.get("name").value)).toBe("x-…");
  });

  it("knows what is absent", () => {
    expect(values.get("image", "repository").isAbsent).toBe(true);
  });

  it("cannot tell what is absent when an unknown directive trims its lines", () => {
    expect(valuesOf(heredoc("a: 1", "%{~ if var.open ~}", "b: 2", "%{~ endif ~}", "c: 3")).get("b").isUnknown).toBe(
      true,
    );
  });

  it.each([[["a: 1", "${var.open}"]], [["a: 1", "%{ if var.open }", "b: 2", "%{ endif }"]]])(
    "cannot tell what is absent from %j",
    (lines) => {
      const open = valuesOf(heredoc(...lines));
      expect([open.get("a").number(), open.get("b").isUnknown]).toEqual([1, true]);
    },
  );
});

describe("unknown lines", () => {
  it("leave the maps that lie elsewhere whole", () => {
    const values = valuesOf(heredoc("a:", "  k: 1", "b:", "  k: 1 # one", "  # more", "  ${var.open}", "c:", "  k: 1"));
    expect(["a", "b", "c"].map((key) => values.get(key, "other").isAbsent)).toEqual([true, false, true]);
  });

  it("in a block scalar change that scalar alone", () => {
    const values = valuesOf(heredoc("a: |", "  ${var.open}", "  done", "b: |", "  known", "c:"));
    expect([values.get("a").isUnknown, values.get("b").string(), values.get("d").isAbsent]).toEqual([
      true,
      "known\n",
      true,
    ]);
  });
});

describe("YAML in a file", () => {
  it.each([
    ['file("v.yaml")', "tag: v1\n", "file"],
    ['templatefile("v.yaml", { x = 1 })', "x: ${x}\ntag: v1\n", "template"],
    ['file("v.yaml")', "# 설명 😀\r\ntag: v1\r\n", "file"],
  ])("is traced through %s", (expression, text, host) => {
    const { place } = valuesOf(expression, { "v.yaml": text }).get("tag");
    expect([place.file.path, textOf(place), place.host]).toEqual(["/workspace/v.yaml", "v1", host]);
  });

  it("is traced through a block scalar", () => {
    const inner = valuesOf('file("v.yaml")', { "v.yaml": "values: |\n  a:\n    tag: v1\n" }).get("values");
    expect(textOf(inner.decoded().get("a", "tag").keyPlace)).toBe("tag");
  });

  it("is unknown when it does not parse", () => {
    expect(valuesOf('file("v.yaml")', { "v.yaml": "a: [" }).isUnknown).toBe(true);
  });

  it("leaves other tools' placeholders unknown", () => {
    const file = { path: "/m.yaml", text: "a: ${CLUSTER}\nb: '{{ name }}'\nc: $NAME\nd: costs $5\n" };
    const fields = Field.of(decode(looseFileValue(file)), { file, start: 0, end: 0 }).entries();
    expect(fields.items.map((field) => field.string())).toEqual([undefined, undefined, undefined, "costs $5"]);
  });
});

it("sees through jsonencode and yamlencode", () => {
  for (const encode of ["jsonencode", "yamlencode"]) {
    expect(textOf(valuesOf(`${encode}({ a = var.open, b = "x" })`).get("b").place)).toBe('"x"');
  }
});
