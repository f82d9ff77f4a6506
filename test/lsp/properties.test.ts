import { spawnSync } from "node:child_process";
import { resolve } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { FileChangeType } from "vscode-languageserver/node";
import { bookshop, startEditor, write } from "./editor";

const ALWAYS_OPEN = ["staging/main.tf", "production/main.tf", "production/values/external-dns.yaml"];
const SOMETIMES_OPEN = [
  "staging/cluster.tf",
  "staging/dns.tf",
  "staging/ingress.tf",
  "staging/network.tf",
  "production/dns.tf",
];
const FILES = [...ALWAYS_OPEN, ...SOMETIMES_OPEN];
const SEVERITIES = [undefined, "error", "warning", "info", "hint"];
const ORIGIN = { line: 0, character: 0 };

const LINE_EDITS = {
  delete: () => "",
  double: (line) => line + line,
  comment: (line) => `# 주석 🙂 ${line}`,
  cut: (line) => `${line.slice(0, line.length / 2)}\n`,
  flip: (line) => line.replace(/true|false/, (word) => String(word === "false")).replace("1.2.0", "1.2.1"),
  suppress: (line) => `# eks-preflight: ignore-file webhook-port-blocked\n${line}`,
};

const step = fc.record({
  file: fc.constantFrom(...FILES),
  line: fc.nat(60),
  edit: fc.constantFrom(...Object.keys(LINE_EDITS)),
  then: fc.constantFrom("go on", "go on", "wait", "save", "close", "move to disk"),
});

async function take(editor, { file, line, edit, then }) {
  if (!editor.buffers.has(file)) editor.open(file);
  const lines = editor.text(file).split(/(?<=\n)/);
  const index = line % lines.length;
  const start = lines.slice(0, index).join("").length;
  editor.splice(file, start, start + lines[index].length, LINE_EDITS[edit](lines[index]).toWellFormed());

  const text = editor.text(file);
  if (then === "wait") await editor.diagnostics();
  if (then === "save") editor.save(file);
  if (["close", "move to disk"].includes(then) && SOMETIMES_OPEN.includes(file)) editor.close(file);
  if (then === "move to disk") {
    write(editor.root, file, text);
    editor.changedOnDisk(FileChangeType.Changed, file);
  }
}

function freshCheck(files) {
  const command = [resolve("dist/js/cli.js"), "check", "--format", "json"];
  return JSON.parse(spawnSync(process.execPath, command, { cwd: bookshop(files), encoding: "utf8" }).stdout).findings;
}

const row = ({ path, rule, severity, range, message }) => JSON.stringify([path, rule, severity, range, message]);

test("after any edits, the server agrees with a fresh check", { timeout: 600_000 }, async () => {
  const property = fc.asyncProperty(fc.array(step, { minLength: 4, maxLength: 12 }), async (steps) => {
    const editor = await startEditor(bookshop());
    for (const file of ALWAYS_OPEN) editor.open(file);
    await editor.diagnostics();
    for (const next of steps) await take(editor, next);

    const shown = (await editor.diagnostics()).map((found) =>
      row({ ...found, path: found.file, rule: found.code, severity: SEVERITIES[found.severity] }),
    );
    const checked = freshCheck(Object.fromEntries(FILES.map((file) => [file, editor.text(file)])));
    expect(shown.sort()).toEqual(checked.map(row).sort());
  });
  await fc.assert(property, { seed: 443, numRuns: 8, endOnFailure: true });
});

test("a half-typed block hides no finding and raises no false one", async () => {
  const header = 'resource "aws_s3_bucket" "covers" ';
  const block = `${header}{\n  bucket = "\${local.name}-covers"\n  tags   = merge({ shelf = ["a", "b"][0] })\n}\n`;
  const editor = await startEditor(bookshop());
  const rulesShown = async () => {
    // A code action is answered after the check that a keystroke gets, with no wait for the syntax error.
    await editor.request("textDocument/codeAction", {
      textDocument: { uri: editor.uri("staging/main.tf") },
      range: { start: ORIGIN, end: ORIGIN },
      context: { diagnostics: [] },
    });
    return [...editor.published]
      .flatMap(([file, all]) => all.filter(({ code }) => code !== "syntax-error").map(({ code }) => `${file} ${code}`))
      .sort();
  };
  editor.open("staging/main.tf");
  const before = await rulesShown();
  expect(before.length).toBeGreaterThan(3);

  for (const file of ["staging/cluster.tf", "staging/dns.tf", "staging/network.tf"]) {
    editor.open(file, `\n${editor.text(file)}`);
    for (const [typed, character] of [...block].entries()) {
      editor.splice(file, typed, typed, character);
      const shown = await rulesShown();
      // Until its type is written, the block could be the very one that cures a fault.
      if (typed < header.length) expect(before, block.slice(0, typed + 1)).toEqual(expect.arrayContaining(shown));
      else expect(shown, block.slice(0, typed + 1)).toEqual(before);
    }
    editor.close(file);
  }
});
