import { existsSync, readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { startCodeServer } from "./support/code-server";
import { createSandbox } from "./support/sandbox";
import { prepareSuite, SCENARIOS } from "./support/scenarios";

test.for(SCENARIOS)("the Mocha suite passes in code-server: %s", async (scenario) => {
  const sandbox = createSandbox();
  onTestFinished(sandbox.remove);
  const { workspace, results, testsPath, environment } = prepareSuite(sandbox, scenario);
  const editor = await startCodeServer(sandbox, { environment });
  onTestFinished(editor.stop);

  await editor.open({ workspace }, [
    ["extensionDevelopmentPath", process.cwd()],
    ["extensionTestsPath", testsPath],
  ]);
  await expect.poll(() => existsSync(results), { timeout: 540_000 }).toBe(true);
  const tests = JSON.parse(readFileSync(results, "utf8"));
  console.log(tests.map(({ state, title }) => `${state}: ${title}`).join("\n"));
  expect(tests.filter(({ state }) => state !== "passed")).toEqual([]);
  expect(tests).not.toEqual([]);
});
