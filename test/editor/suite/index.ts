import { renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Mocha from "mocha";

/** The editor calls this. A browser cannot pass on an exit status, so the results also go to a file. */
export async function run() {
  const { EDITOR_TEST_SCENARIO: scenario, EDITOR_TEST_RESULTS: results } = process.env;
  const mocha = new Mocha({ ui: "bdd", timeout: 120_000 }).addFile(join(__dirname, `${scenario}.js`));
  const tests = [];
  const failures = await new Promise((resolve) =>
    mocha
      .run(resolve)
      .on("pass", (test) => tests.push({ title: test.fullTitle(), state: "passed" }))
      .on("fail", (test, error) => tests.push({ title: test.fullTitle(), state: "failed", error: error.stack })),
  );
  writeFileSync(`${results}.part`, JSON.stringify(tests));
  renameSync(`${results}.part`, results);
  if (failures > 0) throw new Error(`${failures} editor tests failed`);
}
