import fc from "fast-check";
import { describe, expect, it } from "vitest";
import {
  atLeast,
  compareVersions,
  majorOf,
  newestChartVersion,
  normalVersion,
  parseConstraint,
} from "../../server/facts/version";

const released = ["4.9.0", "5.0.0", "5.0.3", "5.1.0", "5.9.0", "6.0.0", "6.1.0-beta1"];
const module = (text) => parseConstraint(text, "module");

describe("order", () => {
  it("sorts by number, with prereleases before their release and other text first", () => {
    const ascending = ["main", "1.9", "v1.10.0-rc.2", "1.10.0-rc.10", "1.10.0", "v2"];
    expect(ascending.toReversed().sort(compareVersions)).toEqual(ascending);
  });

  it("tolerates a leading v and missing parts", () => {
    expect([normalVersion("v20.8"), normalVersion("main"), majorOf("v21.1")]).toEqual(["20.8.0", undefined, 21]);
    expect([atLeast("20.29.0", "20.29"), atLeast("20.4", "20.29")]).toEqual([true, false]);
  });
});

describe("Terraform constraints", () => {
  it.each([
    ["~> 5", "6.0.0", "5.9.0"],
    ["~> 5.0", "5.9.0", "5.9.0"],
    ["~>5.0.0", "5.0.3", "5.0.3"],
    ["5", "5.0.0", "5.0.0"],
    ["= 5.0", "5.0.0", "5.0.0"],
    ["> 5.0, < 5.1", "5.0.3", "5.0.3"],
    ["<= 5", "5.0.0", "5.0.0"],
    ["!= 6", "5.9.0", "5.9.0"],
    [">= 5", "6.0.0", "6.0.0"],
    ["", "6.0.0", "6.0.0"],
    ["6.1.0-beta1", "6.1.0-beta1", "6.1.0-beta1"],
    ["~> v5.1", "5.9.0", undefined],
  ])("%j picks %s for a module and %s for a provider", (text, forModule, forProvider) => {
    expect(module(text).newestOf(released)).toBe(forModule);
    expect(parseConstraint(text, "provider")?.newestOf(released)).toBe(forProvider);
  });

  it.each(["^5.0", "5.*", ">= 5 < 6", ">= 5,", "latest", "=> 5"])("rejects %j", (text) => {
    expect(module(text)).toBeUndefined();
  });

  it.each([
    ["~> 20", false, Infinity, undefined],
    ["~> 20.8", true, 20, undefined],
    ["< 18.0", true, 17, undefined],
    ["<= 18", true, 18, undefined],
    ["20.8", true, 20, "20.8.0"],
  ])("describes %j", (text, hasUpperBound, highestMajor, exact) => {
    const constraint = module(text);
    expect([constraint.hasUpperBound, constraint.highestMajor, constraint.exact]).toEqual([
      hasUpperBound,
      highestMajor,
      exact,
    ]);
  });

  it("intersects to exactly what both admit, and is empty only when nothing is", () => {
    const digit = fc.integer({ min: 0, max: 2 });
    const clause = fc
      .tuple(
        fc.constantFrom("", "=", "!=", ">", ">=", "<", "<=", "~>"),
        fc.array(digit, { minLength: 1, maxLength: 3 }),
      )
      .map(([operator, numbers]) => `${operator} ${numbers.join(".")}`);
    const constraint = fc.array(clause, { minLength: 1, maxLength: 2 }).map((clauses) => module(clauses.join(",")));
    const grid = [0, 1, 2].flatMap((a) => [0, 1, 2].flatMap((b) => [0, 1, 2, 3].map((c) => `${a}.${b}.${c}`)));
    const property = fc.property(constraint, constraint, (a, b) => {
      const both = a.intersect(b);
      const admitted = grid.filter((version) => a.allows(version) && b.allows(version));
      expect(grid.filter((version) => both.allows(version))).toEqual(admitted);
      expect([both.lowest, both.isEmpty]).toEqual([admitted[0], admitted.length === 0]);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

it.each([
  [undefined, "6.0.0"],
  ["v5.0.0", "5.0.0"],
  ["5.0", "5.0.3"],
  ["^5", "5.9.0"],
  ["~5.0.0", "5.0.3"],
  [">= 5, < 6, != 5.9.0", "5.1.0"],
  ["4.x || 5.0.x", "5.0.3"],
  ["7", undefined],
  ["newest", undefined],
])("Helm's range %j picks %s", (range, picked) => {
  expect(newestChartVersion(released, range)).toBe(picked);
});
