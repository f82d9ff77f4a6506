import { expect, test, vi } from "vitest";
import { printPatch } from "../../server/cli/patch";
import { planWrites } from "../../server/service/fixing/write";
import { project } from "../support/command";

/** What `printPatch` prints for one rewrite of main.tf in a repository, where the word "tangerine" is a secret. */
function printed(text, after) {
  const repository = project(text ? { "main.tf": text } : {});
  repository.git(["init"]);
  const path = repository.path("main.tf");
  const secretsIn = (source) =>
    [...source.matchAll(/tangerine/g)].map(({ index }) => ({
      file: { path, text: source },
      start: index,
      end: index + 9,
    }));
  const writes = planWrites([{ before: { path, text }, after }], { paths: [repository.directory], folders: [] });

  const [stdout, stderr] = [process.stdout, process.stderr].map((stream) =>
    vi.spyOn(stream, "write").mockReturnValue(true),
  );
  try {
    printPatch(writes, { before: secretsIn(text), after: secretsIn(after) });
    return { ...repository, patch: stdout.mock.calls.join(""), warnings: stderr.mock.calls.join("") };
  } finally {
    vi.restoreAllMocks();
  }
}

test.each([
  ["creates a file", "", "a = 1\n"],
  ["empties a file", "a = 1\n", ""],
  ["adds the final newline", "a = 1", "a = 1\nb = 2\n"],
  ["has a secret two lines away", "a = 1\nb = 2\nc = tangerine\n", "a = 0\nb = 2\nc = tangerine\n"],
])("git applies a patch that %s", (_, text, after) => {
  const { patch, warnings, git, read } = printed(text, after);
  git(["apply"], patch);
  expect(read("main.tf")).toBe(after);
  expect(patch).not.toContain("tangerine");
  expect(warnings).toBe("");
});

test("masks a secret on a changed line, and warns that the patch will not apply", () => {
  const { patch, warnings } = printed("a = tangerine\n", "a    = tangerine\nlong = 1\n");
  expect(patch).toContain("@@ -1,1 +1,2 @@\n-a = (sensitive)\n+a    = (sensitive)\n+long = 1\n");
  expect(warnings).toContain("will not apply");
});
