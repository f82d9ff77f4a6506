import { delimiter } from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { terraformPath } from "../support/terraform";
import { removeFolders } from "./folders";
import { judge } from "./judge";
import { summarise } from "./summary";
import { demoTrials, exampleTrials, folderTrials, snippetTrials, workspaceTrials } from "./trials";

if (!terraformPath) throw new Error("These tests need Terraform. Put it on PATH, or set TERRAFORM to its path.");

const GROUPS = { examples: exampleTrials, workspaces: workspaceTrials, demo: demoTrials, snippets: snippetTrials };
const folders = process.env.PLAN_FOLDERS?.split(delimiter).filter(Boolean);
const only = new RegExp(process.env.PLAN_ONLY ?? "");
const results = [];

afterAll(() => {
  removeFolders();
  const { text, hasJudged } = summarise(results);
  console.log(text);
  if (!hasJudged) throw new Error("Nothing could be judged, so this run shows nothing.");
});

for (const [group, trialsOf] of Object.entries(folders ? { folders: () => folderTrials(folders, only) } : GROUPS)) {
  const trials = await trialsOf();
  describe(group, () => {
    for (const trial of trials) {
      it.concurrent(trial.name, async ({ skip }) => {
        const { verdict, why } = trial.result ?? (await judge(trial));
        results.push({ verdict, why });
        if (verdict === "wrong") expect.fail(why);
        if (verdict !== "valid") skip(why);
      });
    }
  });
}
