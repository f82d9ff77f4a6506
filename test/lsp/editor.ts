import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { onTestFinished } from "vitest";
import { createProtocolConnection } from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { projectInProcess } from "../support/in-process";
import { serveInProcess, spawnServer } from "./servers";

export const FULL_CLIENT = {
  workspace: {
    applyEdit: true,
    workspaceFolders: true,
    workspaceEdit: { documentChanges: true, resourceOperations: ["create"] },
    didChangeWatchedFiles: { dynamicRegistration: true },
  },
  textDocument: {
    codeAction: {
      codeActionLiteralSupport: { codeActionKind: { valueSet: [] } },
      dataSupport: true,
      resolveSupport: { properties: ["edit"] },
    },
  },
  window: { workDoneProgress: true, showDocument: { support: true } },
};

export const OPEN_ROOTS = { eksPreflight: { scope: "openRoots" } };

/** A copy of the example project, with these files written over it. The name needs escaping in a URI. */
export function bookshop(files = {}) {
  return folderWith(files, "examples/bookshop");
}

export function folderWith(files, original) {
  const root = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "책 shop (1) ")));
  onTestFinished(() => fs.rmSync(root, { recursive: true, force: true }));
  if (original) fs.cpSync(original, root, { recursive: true });
  for (const [name, text] of Object.entries(files)) write(root, name, text);
  return root;
}

const SEVERITIES = [undefined, "error", "warning", "info", "hint"];
const row = (path, rule, severity, range, message) => JSON.stringify([path, rule, severity, range, message]);

/** What the command says of a copy of the folder, with these files written over it, in the form of `Editor.report`. */
export async function freshCheck(root, files = {}) {
  const copy = projectInProcess();
  fs.cpSync(root, copy.directory, { recursive: true });
  copy.write(files);
  // The server goes by the real date, so the command must too.
  const env = { EKS_PREFLIGHT_TODAY: process.env.EKS_PREFLIGHT_TODAY };
  const { findings, unresolved, checked } = await copy.check([], { env });
  const count = (severity) => [severity, findings.filter((finding) => finding.severity === severity).length];
  return {
    findings: findings
      .map(({ path, rule, severity, range, message }) => row(path, rule, severity, range, message))
      .sort(),
    counts: {
      ...checked,
      unresolved: unresolved.length,
      severities: Object.fromEntries(SEVERITIES.slice(1).map(count)),
    },
  };
}

export function write(root, name, text) {
  fs.mkdirSync(dirname(join(root, name)), { recursive: true });
  fs.writeFileSync(join(root, name), text);
}

/**
 * The real server, behind the little of an editor that tests need. Files go by their relative names.
 * It runs in this process, which is much quicker, unless `overStdio` asks for the bundle in a process of its own.
 */
export async function startEditor(
  root,
  { capabilities = FULL_CLIENT, folders = ["."], options = {}, atEnd = onTestFinished, overStdio = false } = {},
) {
  const editor = new Editor(root, overStdio ? spawnServer() : serveInProcess());
  atEnd(() => editor.stop());
  editor.server = await editor.request("initialize", {
    processId: null,
    capabilities,
    initializationOptions: options,
    rootUri: folders.length > 0 ? editor.uri(folders[0]) : null,
    workspaceFolders: capabilities.workspace?.workspaceFolders && folders.map((name) => editor.folder(name)),
  });
  await editor.notify("initialized", {});
  return editor;
}

class Editor {
  buffers = new Map();
  /** Every notification and request from the server. */
  received = [];
  published = new Map();

  constructor(root, { stdin, stdout, end }) {
    this.root = root;
    this.end = end;
    this.connection = createProtocolConnection(stdout, stdin);
    this.connection.onNotification((method, params) => this.receive(method, params));
    this.connection.onUnhandledProgress((params) => this.receive("$/progress", params));
    this.connection.onRequest((method, params) => this.receive(method, params));
    this.connection.listen();
  }

  receive(method, params) {
    this.received.push({ method, params });
    this.onReceive?.(method, params);
    switch (method) {
      case "textDocument/publishDiagnostics":
        return void this.published.set(this.name(params.uri), params.diagnostics);
      case "workspace/configuration":
        return [this.settings ?? null];
      case "workspace/applyEdit":
        this.apply(params.edit);
        return { applied: true };
      case "window/showMessageRequest":
        return params.actions?.[0] ?? null;
      case "window/showDocument":
        return { success: true };
      default:
        return null;
    }
  }

  all(method) {
    return this.received.filter((message) => message.method === method).map(({ params }) => params);
  }

  uri = (name) => pathToFileURL(join(this.root, name)).href;
  name = (uri) => relative(this.root, fileURLToPath(uri));
  folder = (name) => ({ uri: this.uri(name), name });
  request = (method, ...rest) => this.connection.sendRequest(method, ...rest);
  notify = (method, ...rest) => this.connection.sendNotification(method, ...rest);
  text = (name) => this.buffers.get(name)?.getText() ?? fs.readFileSync(join(this.root, name), "utf8");
  execute = (command, ...args) => this.request("workspace/executeCommand", { command, arguments: args });
  configure = (eksPreflight) => this.notify("workspace/didChangeConfiguration", { settings: { eksPreflight } });

  open(name, text = this.text(name)) {
    const textDocument = { uri: this.uri(name), languageId: "any", version: 1, text };
    this.buffers.set(name, TextDocument.create(textDocument.uri, "any", 1, text));
    this.notify("textDocument/didOpen", { textDocument });
  }

  close(name) {
    this.buffers.delete(name);
    this.notify("textDocument/didClose", { textDocument: { uri: this.uri(name) } });
  }

  save(name) {
    write(this.root, name, this.text(name));
    this.notify("textDocument/didSave", { textDocument: { uri: this.uri(name) } });
  }

  /** Sends an incremental change, as editors do. */
  splice(name, start, end, text) {
    const document = this.buffers.get(name);
    const contentChanges = [{ range: { start: document.positionAt(start), end: document.positionAt(end) }, text }];
    TextDocument.update(document, contentChanges, document.version + 1);
    this.notify("textDocument/didChange", {
      textDocument: { uri: document.uri, version: document.version },
      contentChanges,
    });
  }

  replace(name, old, text) {
    const start = this.offsetOf(name, old);
    this.splice(name, start, start + old.length, text);
  }

  offsetOf(name, text) {
    const offset = this.text(name).indexOf(text);
    if (offset < 0) throw new Error(`${name} does not hold ${text}`);
    return offset;
  }

  changedOnDisk(type, ...names) {
    this.notify("workspace/didChangeWatchedFiles", { changes: names.map((name) => ({ uri: this.uri(name), type })) });
  }

  /** Every diagnostic that is showing, once the server has caught up. */
  async diagnostics(rule) {
    await this.request("eksPreflight/summary");
    return [...this.published]
      .flatMap(([file, diagnostics]) => diagnostics.map((diagnostic) => ({ file, ...diagnostic })))
      .filter(({ code }) => rule === undefined || code === rule);
  }

  /** The diagnostics and the status. */
  async report() {
    const shown = await this.diagnostics();
    const { files, roots, clusters, unresolved, severities } = (await this.request("eksPreflight/summary")).status;
    return {
      findings: shown
        .map(({ file, code, severity, range, message }) => row(file, code, SEVERITIES[severity], range, message))
        .sort(),
      counts: { files, roots, clusters, unresolved, severities },
    };
  }

  async filesWith(rule) {
    return [...new Set((await this.diagnostics(rule)).map(({ file }) => file))].sort();
  }

  /** The code actions at the rule's first diagnostic, whose file gets opened. */
  async actionsFor(rule, only) {
    const [{ file, range }] = await this.diagnostics(rule);
    if (!this.buffers.has(file)) this.open(file);
    return this.request("textDocument/codeAction", {
      textDocument: { uri: this.uri(file) },
      range,
      context: { diagnostics: [], only },
    });
  }

  async choose(action) {
    const { edit } = await this.request("codeAction/resolve", action);
    this.apply(edit);
    return edit;
  }

  /** Leaves each edited file open and unsaved. */
  apply({ changes = {}, documentChanges }) {
    const steps = documentChanges ?? Object.entries(changes).map(([uri, edits]) => ({ textDocument: { uri }, edits }));
    for (const { kind, uri, textDocument, edits } of steps) {
      const name = this.name(uri ?? textDocument.uri);
      if (kind === "create") write(this.root, name, "");
      if (!this.buffers.has(name)) this.open(name);
      if (edits) this.splice(name, 0, this.text(name).length, TextDocument.applyEdits(this.buffers.get(name), edits));
    }
  }

  /** Fails a test in which the server logged an error or did not end well. */
  async stop() {
    if (this.isStopped) return;
    this.isStopped = true;
    await this.request("shutdown");
    const status = await this.end(this.connection);
    this.connection.dispose();
    const errors = this.all("window/logMessage").filter(({ type }) => type === 1);
    if (status !== 0 || errors.length > 0) throw new Error(`exit status ${status}, log: ${JSON.stringify(errors)}`);
  }
}
