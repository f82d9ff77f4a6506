import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { findProgram } from "./support/programs";
import { createSandbox } from "./support/sandbox";

test("Neovim, set up as the manual shows, reports a fault and applies a fix of two files", () => {
  const { root, project, remove } = createSandbox();
  onTestFinished(remove);
  mkdirSync(join(project, ".git"));
  symlinkSync(resolve("dist/js/cli.js"), join(root, "eks-preflight"));
  const [, setUp] = /```lua\n(.*?)```/s.exec(readFileSync("docs/editors.md", "utf8"));
  writeFileSync(join(root, "init.lua"), setUp);

  const { status, stderr } = spawnSync(
    findProgram("nvim", "NVIM_PROGRAM"),
    ["--headless", "-n", "-u", join(root, "init.lua"), "-l", resolve("test/editor/neovim.lua")],
    {
      cwd: project,
      encoding: "utf8",
      env: { PATH: root + delimiter + process.env.PATH, HOME: root },
    },
  );
  expect(status, stderr).toBe(0);
  expect(readFileSync(join(project, "staging/dns.tf"), "utf8")).not.toContain("lablabs");
  expect(readFileSync(join(project, "staging/cluster.tf"), "utf8")).toContain("external-dns");
});
