import fc from "fast-check";
import { expect, it } from "vitest";
import { validateHcl } from "../../server/host/validator";
import { parseHcl } from "../../server/syntax/hcl/parse";
import { runsOf } from "../support/depth";
import { CONFIGURATION, damaged, SEED, slice } from "../syntax/samples";

it.each([CONFIGURATION, "", "a = 0 / 0", "a = 1\na {}\n", 'a "b" {}\na {}\n'])(
  "accepts valid syntax, whatever it means (%#)",
  async (text) => {
    expect(await validateHcl(text)).toBeUndefined();
  },
);

it("gives HashiCorp's message, at the right UTF-16 range", async () => {
  const text = '# 😀\r\n\ta = "한😀e\u0301" oops\r\n';
  const problem = await validateHcl(text);
  expect(slice(text, problem)).toBe("oops");
  expect(problem.message).toMatch(/^Missing newline after argument: /);
});

// hcl2json gives its errors only as one text, so these hold the form that is parsed.
it.each([
  ["the first of several errors", "a = @\nb = ^\n", "@", /^Invalid character: [^:[\]]*\.$/],
  ["a range that ends on the next line", "a = \nb = 1\n", "\n", /^Invalid expression: .*\.$/],
])("reads %s", async (_, text, marked, message) => {
  const problem = await validateHcl(text);
  expect(slice(text, problem)).toBe(marked);
  expect(problem.message).toMatch(message);
});

it("names lines as the file numbers them", async () => {
  expect((await validateHcl("\na = 1\na = 2\n")).message).toContain("already set at line 2.");
});

it("answers each of several requests at once", async () => {
  const problems = await Promise.all(["a = @", "a = 1", "ab = @"].map(validateHcl));
  expect(problems.map((problem) => problem?.start)).toEqual([4, undefined, 5]);
});

it("gives a notice past a limit", async () => {
  expect(await validateHcl(`a = ${"[".repeat(100_000)}`)).toMatchObject({ isLimit: true });
});

it("agrees with our parser on what is valid", async () => {
  const property = fc.asyncProperty(damaged(CONFIGURATION), async (text) => {
    expect(parseHcl(text).broken.length > 0).toBe((await validateHcl(text)) !== undefined);
  });
  await fc.assert(property, { ...SEED, numRuns: runsOf(1_000) });
});
