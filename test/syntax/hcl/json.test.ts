import fc from "fast-check";
import { expect, it } from "vitest";
import { parseHclJson } from "../../../server/syntax/hcl/json";
import { descendantsOf } from "../../../server/syntax/hcl/walk";
import { runsOf } from "../../support/depth";
import { damaged, JSON_CONFIGURATION, SEED, slice } from "../samples";
import { outline } from "./outline";

const blocksOf = (value) => parseHclJson(JSON.stringify(value), "configuration").blocks.map(outline);

it.each([
  [{ "//": "note", locals: { "//": "note", a: "${b}-c", d: [1, null] } }, ["locals {a = '<b>-c'; d = [1, null]}"]],
  [
    { provider: { aws: [{ region: "a" }, { alias: "b" }] } },
    ["provider aws {region = 'a'}", "provider aws {alias = 'b'}"],
  ],
  [
    { variable: { a: { type: "list(string)", default: "${b}" } } },
    ["variable a {type = list(string); default = '${b}'}"],
  ],
  [
    { module: { a: { providers: { aws: "aws.b" }, depends_on: ["c.d"] } } },
    ["module a {providers = {'aws' = aws.b}; depends_on = [c.d]}"],
  ],
  [
    { terraform: { backend: { s3: {} }, required_providers: { aws: "5" } } },
    ["terraform {backend s3 {}; required_providers {aws = '5'}}"],
  ],
  [
    {
      resource: {
        a: { b: { provider: "aws.c", set: [{ d: 1 }], dynamic: { e: { content: { f: 2 } } }, lifecycle: {} } },
      },
    },
    ["resource a b {provider = aws.c; set = [{'d' = 1}]; dynamic e {content {f = 2}}; lifecycle {}}"],
  ],
])("reads %j", (value, expected) => {
  expect(blocksOf(value)).toEqual(expected);
});

it("reads strings as plain text in variables", () => {
  expect(parseHclJson('{"a": "${b}"}', "variables").attributes.map(outline)).toEqual(["a = '${b}'"]);
});

it("traces offsets through JSON's escapes", () => {
  const text = String.raw`{"locals": {"a": "b\u00e9\nc${"$"}{d[\"e\"].f}"}}`;
  const leaves = descendantsOf(parseHclJson(text, "configuration")).filter(
    ({ kind }) => kind === "text" || kind === "get",
  );
  expect(leaves.map((node) => slice(text, node))).toEqual(["b", "\\u00e9", "\\n", "c", 'd[\\"e\\"].f', "e"]);
});

it("confines a bad template to its block", () => {
  const { blocks, broken } = parseHclJson('{"output": {"a": {"value": "${"}, "b": {}}}', "configuration");
  expect(blocks.map(outline)).toEqual(["output b {}"]);
  expect(broken).toMatchObject([{ header: ["output", "a"] }]);
});

it("places an error in the JSON, and gives a notice past a limit", () => {
  expect(parseHclJson('{"a": 1,}', "variables").broken).toMatchObject([{ problem: { start: 8, end: 9 } }]);
  expect(parseHclJson("[".repeat(100_000), "variables").broken).toMatchObject([{ problem: { isLimit: true } }]);
});

it("refuses whatever is not JSON", () => {
  const isJson = (text) => {
    try {
      return JSON.parse(text) !== undefined;
    } catch {
      return false;
    }
  };
  const property = fc.property(
    damaged(JSON_CONFIGURATION),
    (text) => parseHclJson(text, "configuration").broken.length > 0 || isJson(text),
  );
  fc.assert(property, { ...SEED, numRuns: runsOf(1_000) });
});
