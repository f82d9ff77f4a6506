import { expect, test } from "vitest";
import { evaluated } from "./support";

/** Locals `l0` to `lN`, each made from the one before it. */
function chain(length, first, next) {
  const locals = Array.from({ length }, (_, index) => `l${index + 1} = ${next(`local.l${index}`)}`);
  return `locals {\nl0 = ${first}\n${locals.join("\n")}\n}`;
}

test.each([
  ["nested loops", `[for a in range(999) : [for b in range(999) : [for c in range(999) : { a = c }]]]`],
  [
    "nested directives",
    `"%{for a in range(999)}%{for b in range(999)}%{for c in range(999)}x%{endfor}%{endfor}%{endfor}"`,
  ],
  ["caught errors", `[for a in range(999) : [for b in range(999) : try(a.x, b.x, 0)]]`],
  ["a long range", `range(1000000000)`],
  ["a product", `setproduct(range(999), range(999), range(999))`],
  ["padding", `format("%999999999s", "")`],
  ["a doubling string", "local.l60", chain(60, `"ab"`, (it) => `"\${${it}}\${${it}}"`)],
  ["a doubling unknown string", "lower(local.l60)", chain(60, "uuid()", (it) => `"\${${it}}\${${it}}"`)],
  ["a doubling list", "local.l60", chain(60, "[1]", (it) => `concat(${it}, ${it})`)],
  ["a shared tree, encoded", "jsonencode(local.l60)", chain(60, "1", (it) => `[${it}, ${it}]`)],
  ["a shared tree, flattened", "flatten(local.l60)", chain(60, "[]", (it) => `[${it}, ${it}]`)],
  ["a shared tree, compared", "local.l60 == local.l60", chain(60, "1", (it) => `{ a = ${it}, b = ${it} }`)],
  ["a shared tree in a set", "length(toset([local.l60, local.l60]))", chain(60, "1", (it) => `[${it}, ${it}]`)],
  ["a chain longer than the stack", "local.l9000", chain(9000, "1", (it) => `${it} + 1`)],
  ["a template that includes itself", `try(templatefile("t", {}), "")`, { t: `\${templatefile("t", {})}`.repeat(2) }],
])("%s: a notice names the limit", (_, text, fixture = "") => {
  expect(evaluated(text, fixture).notes).toContainEqual(expect.stringContaining("past the limit"));
});

test.each(["(a+)+$", "(a|a)*b", "a*a*a*a*a*a*a*a*a*a*b", `${"a?".repeat(40)}${"a".repeat(40)}b`])(
  "the pattern %s, on which JavaScript would backtrack without end, is unknown",
  (pattern) => expect(evaluated(`regexall("${pattern}", "${"a".repeat(80)}!")`).value.kind).toBe("unknown"),
);
