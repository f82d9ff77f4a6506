import { describe, expect, test } from "vitest";
import { assign, correct, remove, renameKey, rewriteText, wrap } from "../../../server/fixes/write";
import { parseYaml } from "../../../server/syntax/yaml/parse";
import { fixedThing, thing } from "./support";

function changed(text, path, write) {
  const files = { "main.tf": thing('values = file("v.yaml")'), "v.yaml": text };
  const field = (body) => body.get("values").decoded();
  return fixedThing(files, (body) => write(field(body).get(...path)))?.["v.yaml"];
}

test.each([
  ["a: &p 443 # c\nb: *p\n", ["a"], 'a: "443" # c\nb: 443\n'],
  ["a: &p 443\nb: *p\nc: [*p]\n", ["a"], 'a: "443"\nb: &p 443\nc: [*p]\n'],
  ["a: &p 443\nb: *p # c\n", ["b"], 'a: &p 443\nb: "443" # c\n'],
  ["a: &m\n  k: 1\n  j: 2\nb: *m # c\n", ["a", "k"], 'a:\n  k: "443"\n  j: 2\nb: # c\n  k: 1\n  j: 2\n'],
  ["a: &m\n  k: 1\nb:\n  <<: *m\n", ["b", "k"], 'a: &m\n  k: 1\nb:\n  <<: *m\n  k: "443"\n'],
  ["a: &unused 1\n", ["a"], 'a: "443"\n'],
])("sets a value in %j at %j", (before, path, after) => {
  expect(changed(before, path, (field) => correct(field, "443"))).toBe(after);
});

test("keeps an alias's value in a heredoc", () => {
  const heredoc = (...lines) => thing("values = <<-EOT", ...lines.map((line) => `  ${line}`), "EOT");
  const write = (body) => assign(body.get("values").decoded().get("a", "k"), 2);
  expect(fixedThing(heredoc("a: &m", "  k: 1", "b: *m"), write)).toBe(heredoc("a:", "  k: 2", "b:", "  k: 1"));
});

describe("every change at every place leaves all other places as they were", () => {
  const dataOf = (node) =>
    node.kind === "scalar"
      ? node.value
      : (node.items?.map(dataOf) ??
        Object.fromEntries(node.pairs.map(({ key, value }) => [key.source, dataOf(value)])));
  const read = (text) => parseYaml(text).documents.map(dataOf)[0];
  const pathsIn = (data) =>
    Object.entries(typeof data === "object" ? data : {}).flatMap(([key, inner]) => {
      const step = Array.isArray(data) ? Number(key) : key;
      return [[step], ...pathsIn(inner).map((path) => [step, ...path])];
    });
  const CHANGES = [
    [(field) => assign(field, "new"), (holder, key) => (holder[key] = "new")],
    [(field) => assign(field, { x: [1] }), (holder, key) => (holder[key] = { x: [1] })],
    [(field) => wrap(field, (only) => [only]), (holder, key) => (holder[key] = [holder[key]])],
    [
      (field) => (field.value.kind === "map" ? assign(field.get("z"), 1) : undefined),
      (holder, key) => (holder[key].z = 1),
    ],
    [
      (field) => (field.value.kind === "string" ? rewriteText(field, "old", "new") : undefined),
      (holder, key) => (holder[key] = holder[key].replace("old", "new")),
    ],
    [(field) => remove(field), (holder, key) => (Array.isArray(holder) ? holder.splice(key, 1) : delete holder[key])],
    [
      (field) => renameKey(field, "renamed"),
      (holder, key) => {
        holder.renamed = holder[key];
        delete holder[key];
      },
    ],
  ];

  test.each([
    "a: &s old # c\nb: *s\nc:\n  - *s\n  - [*s, 1]\n",
    "a: &m\n  k: old\n  # note\n  l:\n    - 1\nb: *m # c\nc:\n  - *m\n  - d: *m",
    "base: &m\n  k: 1\n  n:\n    o: old\none:\n  <<: *m\n  own: 1\ntwo:\n  <<: *m\n",
    "a: &m\n  k: &s old\n  j: *s\nb: *m\nc: *s\n",
    "a: &f {k: 1, l: [old]}\nb: *f\nc: {d: *f}\ne:\n  <<: [*f]\n",
    "l:\n- &an-item\n  k: 1\n- *an-item\n- &t |\n  old\n  text\n- *t\nm: &q\n- old\nn: *q\n",
  ])("%j", (document) => {
    let [tried, made] = [0, 0];
    for (const text of [document, document.replaceAll("\n", "\r\n")]) {
      for (const path of pathsIn(read(text))) {
        for (const [write, change] of CHANGES) {
          const result = changed(text, path, write);
          tried++;
          if (result === undefined) continue;
          made++;
          const expected = read(text);
          change(
            path.slice(0, -1).reduce((data, step) => data[step], expected),
            path.at(-1),
          );
          expect(read(result), `${write} at ${path}:\n${result}`).toEqual(expected);
        }
      }
    }
    expect(made).toBeGreaterThan(tried / 2);
  });
});
