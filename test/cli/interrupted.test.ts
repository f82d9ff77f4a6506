import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { COMMAND, project } from "../support/command";
import { NETWORK, untagged } from "./samples";

/** Runs `--fix`, which gets the signal just as it has filled a temporary file. */
function interrupted(signal) {
  const workspace = project({
    ...untagged("live/"),
    "interrupt.cjs": `const fs = require("node:fs");
      const { fsyncSync } = fs;
      fs.fsyncSync = (descriptor) => (fsyncSync(descriptor), process.kill(process.pid, "${signal}"));`,
  });
  const { status } = workspace.spawn(process.execPath, ["-r", "./interrupt.cjs", COMMAND, "check", "--fix"]);
  const temporary = () => readdirSync(workspace.path("live")).filter((name) => name.endsWith(".tmp"));
  return { ...workspace, status, temporary };
}

describe.skipIf(process.platform === "win32")("an interrupted write", () => {
  test.each(["SIGINT", "SIGTERM"])("is finished before %s ends the process", (signal) => {
    const { status, temporary, read } = interrupted(signal);
    expect([status, temporary()]).toEqual([null, []]);
    expect(read("live/network.tf")).toContain("kubernetes.io/role/elb");
  });

  test.each([[["check", "--fix"]], [["upgrade", "iam"]]])("is cleaned up after a kill by %j", (args) => {
    const { temporary, read, run } = interrupted("SIGKILL");
    expect([temporary().length, read("live/network.tf")]).toEqual([1, NETWORK]);
    run(args);
    expect(temporary()).toEqual([]);
  });

  test("of a process that still runs is left alone, as are the user's own files", () => {
    const kept = [`.eks-preflight-${process.pid}-${crypto.randomUUID()}.tmp`, ".eks-preflight-notes.tmp"];
    const names = [...kept, `.eks-preflight-${crypto.randomUUID()}.tmp`];
    const { run, directory } = project(Object.fromEntries(names.map((name) => [name, ""])));
    run(["check", "--fix"]);
    expect(readdirSync(directory).sort()).toEqual(kept);
  });
});
