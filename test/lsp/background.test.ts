import { cpSync, mkdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { FileChangeType } from "vscode-languageserver/node";
import { bookshop, folderWith, freshCheck, startEditor, write } from "./editor";

const BITNAMI = "external-dns-bitnami-image";
const PUBLISH = "textDocument/publishDiagnostics";
const PATIENCE = { timeout: 60_000 };
const { Created, Changed, Deleted } = FileChangeType;

const DNS = readFileSync("examples/bookshop/staging/dns.tf", "utf8");
const calling = (source) => `module "shared" {\n  source = "${source}"\n}\n`;
const showing = (editor, rule) =>
  [...editor.published].flatMap(([file, all]) => (all.some(({ code }) => code === rule) ? [file] : [])).sort();

/** Resolves when the diagnostics for the file's present version arrive. */
function answerFor(editor, file) {
  const { uri, version } = editor.buffers.get(file);
  return new Promise((resolve) => {
    editor.onReceive = (method, params) =>
      method === PUBLISH && params.uri === uri && params.version === version && resolve();
  });
}

describe("the workspace", () => {
  test("is checked unasked, with nothing open, and every count is the command's", async () => {
    const editor = await startEditor(bookshop(), { options: { showsStatus: true }, overStdio: true });
    await expect.poll(() => editor.all("eksPreflight/status").at(-1)?.scope, PATIENCE).toBe("workspace");
    expect(showing(editor, BITNAMI)).toEqual(["staging/dns.tf"]);

    const checked = await freshCheck(editor.root);
    expect(await editor.report()).toEqual(checked);
    expect(editor.all("eksPreflight/status")).toMatchObject([
      { isChecking: true },
      { ...checked.counts, isChecking: false },
    ]);
    expect((await editor.execute("eksPreflight.server.checkWorkspace")).status).toMatchObject(checked.counts);
  });

  test("is counted as the settings show it, and they can narrow it to the open roots", async () => {
    const editor = await startEditor(bookshop());
    editor.configure({ minimumSeverity: "error" });
    const { findings, counts } = await editor.report();
    expect(counts.severities).toEqual({ error: findings.length, warning: 0, info: 0, hint: 0 });
    editor.configure({ scope: "openRoots" });
    expect(await editor.report()).toMatchObject({ findings: [], counts: { files: 0 } });
  });

  test("keeps its findings when the last tab closes, across a branch switch, and gains a new root's", async () => {
    const editor = await startEditor(bookshop());
    editor.open("staging/dns.tf");
    const before = await editor.report();
    editor.received = [];
    editor.close("staging/dns.tf");
    expect(await editor.report()).toEqual(before);
    // Once under the client's spelling of its URI, and once under the server's.
    expect(editor.all(PUBLISH).map(({ uri }) => editor.name(uri))).toEqual(["staging/dns.tf", "staging/dns.tf"]);

    write(editor.root, "staging/dns.tf", "");
    editor.changedOnDisk(Changed, "staging/dns.tf");
    expect(await editor.filesWith(BITNAMI)).toEqual([]);
    write(editor.root, "staging/dns.tf", DNS);
    editor.changedOnDisk(Changed, "staging/dns.tf");
    expect(await editor.report()).toEqual(before);

    cpSync(join(editor.root, "staging"), join(editor.root, "trial"), { recursive: true });
    editor.changedOnDisk(Created, "trial");
    expect(await editor.filesWith(BITNAMI)).toEqual(["staging/dns.tf", "trial/dns.tf"]);
  });

  test("does not flicker in a shared module while one of its roots is typed in", async () => {
    const files = { "dns/main.tf": DNS, "staging/dns.tf": calling("../dns"), "production/more.tf": calling("../dns") };
    const editor = await startEditor(bookshop(files));
    editor.open("staging/main.tf");
    expect(await editor.diagnostics(BITNAMI)).toMatchObject([{ message: expect.stringContaining("in production") }]);
    editor.received = [];
    editor.splice("staging/main.tf", 0, 0, "\n");
    await editor.diagnostics();
    expect(editor.all(PUBLISH).map(({ uri }) => editor.name(uri))).toEqual(["staging/main.tf"]);
  });

  test("shows what the command would there, when it is an excluded folder of a repository", async () => {
    const root = bookshop({ ".git/HEAD": "", ".eks-preflight.yaml": "exclude: [staging]\n" });
    const editor = await startEditor(root, { folders: ["staging"] });
    editor.open("staging/dns.tf");
    expect(await editor.filesWith(BITNAMI)).toEqual(["staging/dns.tf"]);
  });

  test("is watched by the server for a client that watches nothing", async () => {
    const editor = await startEditor(bookshop(), { capabilities: {}, overStdio: true });
    const expectShowing = (files) => expect.poll(() => showing(editor, BITNAMI), PATIENCE).toEqual(files);
    await expectShowing(["staging/dns.tf"]);
    renameSync(join(editor.root, "staging"), join(editor.root, "trial"));
    await expectShowing(["trial/dns.tf"]);
    mkdirSync(join(editor.root, "staging"));
    rmSync(join(editor.root, "trial/dns.tf"));
    await expectShowing([]);
    write(editor.root, "staging/records.tf", DNS);
    await expectShowing(["staging/records.tf"]);
  });

  test("gives way to a key, in the middle of a long file", async () => {
    const items = Array.from({ length: 8_000 }, (_, index) => `  - { n: ${index} }\n`).join("");
    const long = (name) => [
      `other/${name}.yaml`,
      `apiVersion: batch/v1beta1\nkind: CronJob\nitems:\n${items}# ${name}\n`,
    ];
    const root = bookshop({ ...Object.fromEntries(["a", "b"].map(long)), "other/.git/HEAD": "" });
    const editor = await startEditor(root, { options: { showsStatus: true }, overStdio: true });
    editor.open("staging/main.tf");
    await answerFor(editor, "staging/main.tf");
    const summary = editor.request("eksPreflight/summary");
    for (let key = 0; key < 3; key++) {
      editor.splice("staging/main.tf", 0, 0, "\n");
      await answerFor(editor, "staging/main.tf");
    }
    expect(editor.all("eksPreflight/status").at(-1)).toMatchObject({ roots: 1, isChecking: true });
    await summary;
    expect(await editor.report()).toEqual(await freshCheck(root));
  });
});

test.for([
  ["plain AWS", { "main.tf": 'resource "aws_s3_bucket" "two_weeks" {\n', "compose.yaml": "a: [\n" }],
  [
    "another cloud's cluster",
    {
      "main.tf": 'resource "google_container_cluster" "main" {}\n',
      "job.yaml": "apiVersion: batch/v1beta1\nkind: CronJob\nmetadata: [\n",
    },
  ],
])("a folder of %s is left alone until it is asked about, or gains EKS", async ([, files]) => {
  const editor = await startEditor(folderWith(files));
  expect(await editor.report()).toMatchObject({ counts: { files: 0, roots: 0 } });
  expect(editor.received.map(({ method }) => method)).toEqual(["client/registerCapability"]);

  write(editor.root, "dns/main.tf", DNS);
  editor.changedOnDisk(Created, "dns");
  expect(await editor.report()).toEqual(await freshCheck(editor.root));
  rmSync(join(editor.root, "dns"), { recursive: true });
  editor.changedOnDisk(Deleted, "dns");
  expect(await editor.diagnostics()).toEqual([]);

  await editor.execute("eksPreflight.server.checkWorkspace");
  expect(await editor.diagnostics("syntax-error")).toHaveLength(1);
});

describe("a file that is deleted while its tab is open", () => {
  async function withRenamedFile(options) {
    const editor = await startEditor(bookshop(), options);
    editor.open("staging/dns.tf");
    await editor.diagnostics();
    renameSync(join(editor.root, "staging/dns.tf"), join(editor.root, "staging/records.tf"));
    return editor;
  }

  test("stops counting, until it is edited or comes back", async () => {
    const editor = await withRenamedFile();
    editor.changedOnDisk(Deleted, "staging/dns.tf");
    editor.changedOnDisk(Created, "staging/records.tf");
    expect(await editor.report()).toEqual(await freshCheck(editor.root));

    rmSync(join(editor.root, "staging/records.tf"));
    editor.changedOnDisk(Deleted, "staging/records.tf");
    editor.splice("staging/dns.tf", 0, 0, "\n");
    expect(await editor.filesWith(BITNAMI)).toEqual(["staging/dns.tf"]);
    editor.splice("staging/dns.tf", 0, 1, "");
    expect(await editor.filesWith(BITNAMI)).toEqual([]);
    write(editor.root, "staging/dns.tf", DNS);
    editor.changedOnDisk(Created, "staging/dns.tf");
    expect(await editor.diagnostics(BITNAMI)).toHaveLength(1);
  });

  test("stops counting in a client that watches nothing", async () => {
    const editor = await withRenamedFile({ capabilities: {}, overStdio: true });
    await expect.poll(() => showing(editor, BITNAMI), PATIENCE).toEqual(["staging/records.tf"]);
  });
});
