import { expect, it } from "vitest";
import { TextCache } from "../../server/syntax/cache";

it("computes a text once, and forgets what was used longest ago", () => {
  const cache = new TextCache(25_000);
  const computed = [];
  for (const letter of "abacab") cache.get(letter.repeat(10_000), () => computed.push(letter));
  expect(computed.join("")).toBe("abcb");
});
