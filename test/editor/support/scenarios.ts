import { cpSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { buildSync } from "esbuild";

/** Each takes an editor of its own, and runs the file of its name in suite/. */
export const SCENARIOS = ["alone", "beside-terraform"];

/** Bundles the Mocha suite, and writes a workspace of two folders for it. */
export function prepareSuite(sandbox, scenario) {
  bundle(
    ["index", scenario].map((name) => `test/editor/suite/${name}.ts`),
    "out/suite",
  );
  if (scenario === "beside-terraform") installMock(sandbox);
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

/** An editor with a new profile takes up the folders that it finds among its extensions. */
function installMock({ extensions }) {
  const folder = join(extensions, "a-mock.mock-terraform-1.0.0");
  cpSync("test/editor/mock-terraform/package.json", join(folder, "package.json"));
  bundle(["test/editor/mock-terraform/extension.ts"], folder);
}

function bundle(entryPoints, outdir) {
  buildSync({ entryPoints, outdir, bundle: true, platform: "node", external: ["vscode", "mocha"] });
}
