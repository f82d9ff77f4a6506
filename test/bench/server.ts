import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { createProtocolConnection, TextDocumentSyncKind } from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";

const PATIENCE_MS = 120_000;

/** A language server over stdio, with one open file. */
export class Server {
  static async open([program, ...args], folder, path, env) {
    const server = new Server(spawn(program, args, { cwd: folder, env, stdio: ["pipe", "pipe", "pipe"] }), path);
    const { connection, document } = server;
    const rootUri = pathToFileURL(folder).href;
    const { capabilities } = await server.whileAlive(
      connection.sendRequest("initialize", { processId: null, rootUri, capabilities: {} }),
    );
    server.takesRanges = capabilities.textDocumentSync.change === TextDocumentSyncKind.Incremental;
    await connection.sendNotification("initialized", {});
    await server.notify("textDocument/didOpen", {
      textDocument: { uri: document.uri, languageId: "terraform", version: 1, text: document.getText() },
    });
    return server;
  }

  constructor(child, path) {
    this.child = child;
    let log = "";
    child.stderr.on("data", (chunk) => (log = (log + chunk).slice(-1_000)));
    this.ended = once(child, "close").then(() => log);
    this.document = TextDocument.create(pathToFileURL(path).href, "terraform", 1, readFileSync(path, "utf8"));
    this.connection = createProtocolConnection(child.stdout, child.stdin);
    this.connection.onNotification("textDocument/publishDiagnostics", ({ uri, version = this.document.version }) => {
      if (uri === this.document.uri && version === this.document.version) this.onFresh();
    });
    this.connection.listen();
  }

  /** The milliseconds from an edit to the diagnostics for its text. */
  async edit(range, text) {
    const { document } = this;
    TextDocument.update(document, [{ range, text }], document.version + 1);
    const start = performance.now();
    await this.notify("textDocument/didChange", {
      textDocument: { uri: document.uri, version: document.version },
      contentChanges: [this.takesRanges ? { range, text } : { text: document.getText() }],
    });
    return performance.now() - start;
  }

  /** The milliseconds to the answer to a request at a position, which must have something in it. */
  async ask(method, position) {
    const start = performance.now();
    const params = { textDocument: { uri: this.document.uri }, position };
    const answer = await this.whileAlive(this.connection.sendRequest(`textDocument/${method}`, params));
    if (!answer || answer.items?.length === 0) throw new Error(`No ${method} at line ${position.line + 1}.`);
    return performance.now() - start;
  }

  /** Waits until the whole workspace has been checked. */
  checkWorkspace() {
    return this.whileAlive(this.connection.sendRequest("eksPreflight/summary"));
  }

  notify(method, params) {
    const fresh = new Promise((resolve) => (this.onFresh = resolve));
    return this.whileAlive(this.connection.sendNotification(method, params).then(() => fresh));
  }

  async whileAlive(answer) {
    const timer = setTimeout(() => this.child.kill(), PATIENCE_MS);
    const failure = this.ended.then((log) => Promise.reject(new Error(`The server gave no answer. ${log}`)));
    return Promise.race([answer, failure]).finally(() => clearTimeout(timer));
  }

  /** `VmRSS` is the present size, and `VmHWM` the peak. */
  megabytes(field) {
    const status = readFileSync(`/proc/${this.child.pid}/status`, "utf8");
    return Number(new RegExp(`${field}:\\s*(\\d+)`).exec(status)[1]) / 1_024;
  }

  /** Of all its threads, in steps of ten. */
  cpuMilliseconds() {
    const fields = readFileSync(`/proc/${this.child.pid}/stat`, "utf8").split(") ")[1].split(" ");
    return (Number(fields[11]) + Number(fields[12])) * 10;
  }

  async stop() {
    this.connection.dispose();
    this.child.kill();
    await this.ended;
  }
}
