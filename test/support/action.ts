import { readFileSync } from "node:fs";
import { relative, resolve } from "node:path";
import { parse } from "yaml";

export const ACTION = parse(readFileSync("action.yml", "utf8"));

/** Runs a step of action.yml in a project, with the shell options and the variables that GitHub's runner gives it. */
export function actionStep(name, workspace, { inputs = {}, actionPath = resolve(".") } = {}) {
  const step = ACTION.runs.steps.find((candidate) => candidate.name === name);
  const expand = (text) =>
    text
      .replace("${{ github.action_path }}", relative(workspace.directory, actionPath))
      .replace(/\$\{\{ inputs\.(\S+) \}\}/, (_, input) => inputs[input] ?? ACTION.inputs[input].default);
  const env = Object.fromEntries(Object.entries(step.env ?? {}).map(([variable, value]) => [variable, expand(value)]));
  return workspace.spawn("bash", ["--noprofile", "--norc", "-eo", "pipefail", "-c", step.run], {
    cwd: expand(step["working-directory"]),
    env: { ...env, GITHUB_ACTION_PATH: actionPath },
  });
}
