import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { buildSync } from "esbuild";

/** Each takes an editor of its own, with these extensions, and runs the file of its name in suite/. */
export const SCENARIOS = {
  alone: [resolve(".")],
  "beside-terraform": [resolve("."), resolve("test/editor/mock-terraform")],
};

/** Bundles the Mocha suite, and writes a workspace of two folders for it. */
export function prepareSuite(sandbox, scenario) {
  buildSync({
    entryPoints: {
      index: "test/editor/suite/index.ts",
      [scenario]: `test/editor/suite/${scenario}.ts`,
      "mock-terraform": "test/editor/mock-terraform/extension.ts",
    },
    outdir: "out/suite",
    bundle: true,
    platform: "node",
    external: ["vscode", "mocha"],
  });
  const workspace = join(sandbox.project, "bookshop.code-workspace");
  writeFileSync(workspace, JSON.stringify({ folders: [{ path: "staging" }, { path: "production" }] }));
  const results = join(sandbox.root, "results.json");
  return {
    workspace,
    results,
    testsPath: resolve("out/suite/index.js"),
    environment: { EDITOR_TEST_SCENARIO: scenario, EDITOR_TEST_PROJECT: sandbox.project, EDITOR_TEST_RESULTS: results },
  };
}
