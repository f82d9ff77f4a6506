import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { isSampled } from "../support/depth";
import { judge, readPair } from "./pair";

const names = readdirSync(import.meta.dirname, { recursive: true }).filter((name) => name.endsWith(".yaml"));

it.each(names.filter(isSampled))("%s", async (name) => {
  const pair = readPair(join(import.meta.dirname, name));
  const { telling, remaining, cause } = await judge(pair);
  const rulesOf = (findings) => [...new Set(findings.map(({ rule }) => rule))].sort();

  expect(pair.found ?? pair.missed, "the rules that find it, or why none does").toBeDefined();
  expect(rulesOf(telling)).toEqual([pair.found ?? []].flat().sort());
  expect(rulesOf(remaining), "what the cure leaves").toEqual([pair.also ?? []].flat().sort());
  expect(cause?.rule.id).toBe(pair.diagnosed);
});
