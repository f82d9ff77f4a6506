import { cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const QUIET_SETTINGS = {
  "chat.disableAIFeatures": true,
  "extensions.autoCheckUpdates": false,
  "extensions.autoUpdate": false,
  "extensions.ignoreRecommendations": true,
  "files.autoSave": "off",
  "files.refactoring.autoSave": false,
  "git.enabled": false,
  "json.schemaDownload.enable": false,
  "npm.fetchOnlinePackageInfo": false,
  "security.workspace.trust.enabled": false,
  "telemetry.telemetryLevel": "off",
  "update.mode": "none",
  "workbench.enableExperiments": false,
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
};

/** A temporary folder with a copy of the example project and an editor profile. */
export function createSandbox(settings = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "eks-preflight-editor-")));
  const [project, data, extensions] = ["bookshop", "data", "extensions"].map((name) => join(root, name));
  cpSync("examples/bookshop", project, { recursive: true });
  mkdirSync(join(data, "User"), { recursive: true });
  writeFileSync(join(data, "User", "settings.json"), JSON.stringify({ ...QUIET_SETTINGS, ...settings }));
  return {
    root,
    project,
    extensions,
    profileArguments: ["--user-data-dir", data, "--extensions-dir", extensions],
    remove: () => rmSync(root, { recursive: true, force: true, maxRetries: 10 }),
  };
}
