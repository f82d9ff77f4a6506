// Runs the Mocha suite in desktop VS Code: the one that VSCODE names, or else one that is downloaded.
import { runTests } from "@vscode/test-electron";
import { createSandbox } from "./support/sandbox";
import { prepareSuite, SCENARIOS } from "./support/scenarios";

async function main() {
  for (const scenario of SCENARIOS) {
    const sandbox = createSandbox();
    const { workspace, testsPath, environment } = prepareSuite(sandbox, scenario);
    await runTests({
      vscodeExecutablePath: process.env.VSCODE,
      extensionDevelopmentPath: process.cwd(),
      extensionTestsPath: testsPath,
      extensionTestsEnv: environment,
      launchArgs: [workspace, ...sandbox.profileArguments],
    }).finally(sandbox.remove);
  }
}

void main();
