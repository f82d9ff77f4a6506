import { existsSync, readdirSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { RULES } from "../../server/rules";

const ids = RULES.map(({ id }) => id);
const topics = readdirSync("test/rules");

it("gives each rule an id of its own", () => {
  expect(new Set(ids).size).toBe(ids.length);
});

describe.each(RULES)("$id", (rule) => {
  it("has a test file, which runs its examples", () => {
    expect(topics.some((topic) => existsSync(`test/rules/${topic}/${rule.id}.test.ts`))).toBe(true);
  });

  it("recognises the error texts that it quotes, and says what else gives them", () => {
    expect(rule.page().symptoms.filter(({ example, pattern }) => !pattern.test(example))).toEqual([]);
    expect(rule.page().symptoms.length === 0 || rule.page().outsideTheFiles !== undefined).toBe(true);
  });

  it("links its sources", () => {
    expect(rule.page().references.filter((link) => link.startsWith("https://"))).not.toEqual([]);
  });
});
