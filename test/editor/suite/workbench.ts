import assert from "node:assert/strict";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { commands, ConfigurationTarget, languages, Range, Uri, window, workspace, WorkspaceEdit } from "vscode";

const PATIENCE_MS = 60_000;

export const uriOf = (name) => Uri.file(join(process.env.EDITOR_TEST_PROJECT, name));

/** Repeats the assertions until they hold, and returns what they return. */
export async function eventually(assertions) {
  for (const deadline = Date.now() + PATIENCE_MS; ; await setTimeout(50)) {
    try {
      return await assertions();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

export async function open(name) {
  return (await window.showTextDocument(uriOf(name), { preview: false })).document;
}

export function diagnosticsOf(name, rule) {
  return languages.getDiagnostics(uriOf(name)).filter(({ code }) => (code?.value ?? code) === rule);
}

export function shown(name, rule) {
  return eventually(() => diagnosticsOf(name, rule)[0] ?? assert.fail(`${name} does not show ${rule}`));
}

export function gone(name, rule) {
  return eventually(() => assert.deepEqual(diagnosticsOf(name, rule), []));
}

export function rangeOf(document, text) {
  const start = document.getText().indexOf(text);
  assert.ok(start >= 0, `${document.fileName} does not hold ${text}`);
  return new Range(document.positionAt(start), document.positionAt(start + text.length));
}

export async function replace(document, old, text) {
  const edit = new WorkspaceEdit();
  edit.replace(document.uri, rangeOf(document, old), text);
  assert.ok(await workspace.applyEdit(edit));
}

/** The first quick fix of the rule whose title matches, with its edit resolved. */
export async function quickFix(name, rule, title) {
  const { range } = await shown(name, rule);
  return eventually(async () => {
    const actions = await commands.executeCommand(
      "vscode.executeCodeActionProvider",
      uriOf(name),
      range,
      "quickfix",
      10,
    );
    return (
      actions.find((action) => title.test(action.title)) ??
      assert.fail(actions.map((action) => action.title).join("; "))
    );
  });
}

export function hoverShows(document, text, pattern) {
  return eventually(async () => {
    const hovers = await commands.executeCommand(
      "vscode.executeHoverProvider",
      document.uri,
      rangeOf(document, text).start,
    );
    assert.match(hovers.flatMap(({ contents }) => contents.map(({ value }) => value)).join("\n"), pattern);
  });
}

export function offersSnippetOnce(document, prefix) {
  return eventually(async () => {
    const end = document.positionAt(document.getText().length);
    const { items } = await commands.executeCommand("vscode.executeCompletionItemProvider", document.uri, end);
    assert.equal(items.filter(({ label }) => (label.label ?? label) === prefix).length, 1);
  });
}

export function configure(key, value, scope) {
  return workspace.getConfiguration(undefined, scope).update(key, value, ConfigurationTarget.Global);
}

/** Leaves every file as it is on disk, and no editor open. */
export async function revertAll() {
  for (const document of workspace.textDocuments.filter(({ isDirty }) => isDirty)) {
    await window.showTextDocument(document);
    await commands.executeCommand("workbench.action.files.revert");
  }
  await commands.executeCommand("workbench.action.closeAllEditors");
}
