import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { expect, it } from "vitest";
import { project } from "../support/command";

const truncated = (bytes) => bytes.subarray(0, bytes.length - 100_000);

it.each([
  ["is missing", (cache) => rmSync(cache), []],
  ["is cut short", (cache) => writeFileSync(cache, truncated(readFileSync(cache))), []],
  ["is refused by V8", () => undefined, ["--no-opt"]],
])("the command runs when its code cache %s", (_, spoil, flags) => {
  const { path, spawn } = project();
  cpSync("dist/js", path("js"), { recursive: true });
  spoil(path("js/command.js.cache"));
  expect(spawn(process.execPath, [...flags, "js/cli.js", "--help"])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("Finds and fixes"),
  });
});

it("the cache is not used for another build of the same length", () => {
  const { path, spawn, read, write } = project();
  cpSync("dist/js", path("js"), { recursive: true });
  const rebuilt = read("js/command.js").replace(/\w{64}/, "0".repeat(64));
  write({ "js/command.js": rebuilt.replace("Finds and fixes", "Spots and mends") });
  expect(spawn(process.execPath, ["js/cli.js", "--help"]).stdout).toContain("Spots and mends");
});
