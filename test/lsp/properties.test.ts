import * as fs from "node:fs";
import { dirname, join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { FileChangeType } from "vscode-languageserver/node";
import { isSampled, runsOf } from "../support/depth";
import { bookshop, freshCheck, OPEN_ROOTS, startEditor, write } from "./editor";

const { Created, Changed, Deleted } = FileChangeType;
const ORIGIN = { line: 0, character: 0 };

/** Beside the example: a module that two roots share, and a manifest that no Terraform reads. */
const MORE = {
  "modules/dns/main.tf": fs
    .readFileSync("examples/bookshop/staging/dns.tf", "utf8")
    .replace(/module\.cluster\.\w+/g, '"x"'),
  "staging/shared.tf": 'module "shared" {\n  source = "../modules/dns"\n}\n',
  "production/shared.tf": 'module "shared" {\n  source = "../modules/dns"\n}\n',
  "staging/k8s/job.yaml": "apiVersion: batch/v1beta1\nkind: CronJob\nmetadata:\n  name: restock\n",
};

const LINE_EDITS = {
  delete: () => "",
  double: (line) => line + line,
  comment: (line) => `# 주석 🙂 ${line}`,
  cut: (line) => `${line.slice(0, line.length / 2)}\n`,
  flip: (line) => line.replace(/true|false/, (word) => String(word === "false")).replace("1.2.0", "1.2.1"),
  suppress: (line) => `# eks-preflight: ignore-file webhook-port-blocked\n${line}`,
};

/** A user at an editor that, like VS Code, reloads an unmodified tab and leaves a deleted file's tab open. */
class User {
  modified = new Set();
  copies = 0;

  constructor(editor) {
    this.editor = editor;
  }

  path = (name) => join(this.editor.root, name);
  isOnDisk = (name) => fs.existsSync(this.path(name));

  files() {
    const onDisk = fs.readdirSync(this.editor.root, { recursive: true }).filter((name) => /\w\.(tf|yaml)$/.test(name));
    return [...new Set([...onDisk, ...this.editor.buffers.keys()])].filter((name) => !name.includes(".eks-")).sort();
  }

  /** What saving the modified tabs would leave on disk. */
  unsaved = () => Object.fromEntries([...this.modified].map((name) => [name, this.editor.text(name)]));

  open(file) {
    if (!this.editor.buffers.has(file)) this.editor.open(file);
  }

  type(file, change) {
    this.open(file);
    const before = this.editor.text(file);
    this.editor.splice(file, ...editOf(before, change));
    if (this.editor.text(file) !== before) this.modified.add(file);
  }

  save(file) {
    if (!this.editor.buffers.has(file)) return;
    this.editor.save(file);
    this.editor.changedOnDisk(Changed, file);
    this.modified.delete(file);
  }

  close(file) {
    if (this.editor.buffers.has(file)) this.editor.close(file);
    this.modified.delete(file);
  }

  checkOut(file, change) {
    if (this.modified.has(file)) return;
    const [text, [start, end, inserted]] = [this.editor.text(file), editOf(this.editor.text(file), change)];
    write(this.editor.root, file, text.slice(0, start) + inserted + text.slice(end));
    this.editor.changedOnDisk(Changed, file);
    if (this.editor.buffers.has(file)) this.editor.splice(file, start, end, inserted);
  }

  delete(file) {
    fs.rmSync(this.path(file), { force: true });
    this.editor.changedOnDisk(Deleted, file);
  }

  rename(file) {
    this.move(file, join(dirname(file), `moved${this.copies++}.${file.split(".").at(-1)}`));
  }

  renameFolder(file) {
    this.move(dirname(file), `${dirname(file)}${this.copies++}`);
  }

  copyFolder(file) {
    const copy = `copy${this.copies++}`;
    if (this.isOnDisk(dirname(file))) fs.cpSync(this.path(dirname(file)), this.path(copy), { recursive: true });
    this.editor.changedOnDisk(Created, copy);
  }

  /** It passes through a mistake, which the command would refuse. */
  async configure(file, { line }) {
    const name = join(dirname(file), ".eks-preflight.yaml");
    const rule = ["webhook-port-blocked", "external-dns-bitnami-image"][line % 2];
    for (const key of ["rulse", "rules"]) {
      write(this.editor.root, name, `${key}:\n  ${rule}: ${["off", "info", "warning"][line % 3]}\n`);
      this.editor.changedOnDisk(Changed, name);
      if (key === "rulse") await this.editor.diagnostics();
    }
  }

  async restart() {
    const { root, buffers, uri } = this.editor;
    await this.editor.stop();
    const unmodified = [...buffers.keys()].filter((name) => !this.modified.has(name)).map(uri);
    this.editor = await startEditor(root, { options: { unmodified } });
    for (const [name, document] of buffers) this.editor.open(name, document.getText());
  }

  move(from, to) {
    if (!this.isOnDisk(from)) return;
    fs.renameSync(this.path(from), this.path(to));
    this.editor.changedOnDisk(Deleted, from);
    this.editor.changedOnDisk(Created, to);
  }
}

function editOf(text, { line, edit }) {
  const lines = text.split(/(?<=\n)/);
  const index = line % lines.length;
  const start = lines.slice(0, index).join("").length;
  return [start, start + lines[index].length, LINE_EDITS[edit](lines[index]).toWellFormed()];
}

const ON_FILES = ["type", "type", "type", "open", "open", "save", "close", "checkOut", "delete", "rename"];

const step = fc.record({
  action: fc.constantFrom(...ON_FILES, "renameFolder", "copyFolder", "configure", "restart"),
  file: fc.nat(1_000),
  prefersTab: fc.boolean(),
  line: fc.nat(60),
  edit: fc.constantFrom(...Object.keys(LINE_EDITS)),
  waits: fc.boolean(),
});

test("after any edits, renames, deletions and restarts, the editor shows what a fresh check finds", async () => {
  const property = fc.asyncProperty(fc.array(step, { minLength: 12, maxLength: 20 }), async (steps) => {
    const user = new User(await startEditor(bookshop(MORE)));
    for (const { action, file, prefersTab, waits, ...change } of steps) {
      const tabs = [...user.editor.buffers.keys()];
      const files = prefersTab && tabs.length > 0 ? tabs : user.files();
      await user[action](files[file % files.length], change);
      if (waits) await user.editor.diagnostics();
    }
    expect(await user.editor.report()).toEqual(await freshCheck(user.editor.root, user.unsaved()));
    await user.editor.stop();
  });
  const numRuns = Number(process.env.PROPERTY_RUNS ?? runsOf(5));
  await fc.assert(property, { seed: 443, numRuns, unbiased: true, endOnFailure: true });
}, 600_000);

test("a half-typed block hides no finding and raises no false one", async () => {
  const header = 'resource "aws_s3_bucket" "covers" ';
  const block = `${header}{\n  bucket = "\${local.name}-covers"\n  tags   = merge({ shelf = ["a", "b"][0] })\n}\n`;
  const editor = await startEditor(bookshop(), { options: OPEN_ROOTS });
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
      if (!isSampled(`${file} ${typed}`)) continue;
      const shown = await rulesShown();
      // Until its type is written, the block could be the very one that cures a fault.
      if (typed < header.length) expect(before, block.slice(0, typed + 1)).toEqual(expect.arrayContaining(shown));
      else expect(shown, block.slice(0, typed + 1)).toEqual(before);
    }
    editor.close(file);
  }
});
