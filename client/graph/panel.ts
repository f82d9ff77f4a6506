import { randomUUID } from "node:crypto";
import { basename } from "node:path/posix";
import {
  CancellationTokenSource,
  Disposable,
  type ExtensionContext,
  Uri,
  ViewColumn,
  type WebviewPanel,
  window,
} from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import { headingOf, NO_CLUSTER } from "../../server/features/graph/diagram";
import { GraphRequest, GraphStaleNotification } from "../../server/lsp/graph-protocol";
import type { LanguageServer } from "../language-server";
import type { FromPage, Source, ToPage } from "./messages";
import { pageOf } from "./page";

/** Typing redraws the graph at most this often. */
const DELAY_MS = 400;

/** The editor tab with the graph of one root. While it is hidden its page is gone, and it asks the server nothing. */
export class GraphPanel {
  private readonly panel: WebviewPanel;
  private root = "";
  private request = new CancellationTokenSource();
  private timer?: NodeJS.Timeout;

  constructor(
    context: ExtensionContext,
    server: LanguageServer,
    private readonly client: LanguageClient,
    onClosed: () => void,
  ) {
    const assets = Uri.joinPath(context.extensionUri, "dist", "view");
    this.panel = window.createWebviewPanel("eksPreflight.graph", "Wiring", ViewColumn.Beside, {
      enableScripts: true,
      enableForms: false,
      localResourceRoots: [assets],
    });
    const { webview } = this.panel;
    const listeners = Disposable.from(
      webview.onDidReceiveMessage((message: FromPage) =>
        message.kind === "ready" ? this.refresh() : this.reveal(message.at),
      ),
      client.onNotification(GraphStaleNotification, () => this.refreshSoon()),
      // A server that has restarted does not know of the panel.
      server.onDidChangeState((state) => typeof state === "object" && this.refreshSoon()),
    );
    this.panel.onDidDispose(() => {
      this.cancel();
      listeners.dispose();
      onClosed();
    });
    webview.html = pageOf(webview.asWebviewUri(assets).toString(), webview.cspSource, randomUUID());
  }

  /** Takes the URI of a root's directory. */
  show(root: string): void {
    this.root = root;
    this.panel.title = `Wiring: ${this.rootName()}`;
    this.panel.reveal();
    this.refreshSoon();
  }

  private refreshSoon(): void {
    this.timer ??= setTimeout(() => void this.refresh(), DELAY_MS);
  }

  private async refresh(): Promise<void> {
    this.cancel();
    if (!this.panel.visible) return;
    const { token } = (this.request = new CancellationTokenSource());
    const message = await this.client.sendRequest(GraphRequest, { uri: this.root }, token).then(
      (diagrams): ToPage => {
        const own = diagrams.filter(({ directory }) => directory === this.root);
        const pictures = own.map((diagram) => ({ heading: headingOf(diagram, this.rootName()), diagram }));
        return own.length > 0 ? { kind: "pictures", pictures } : { kind: "notice", text: NO_CLUSTER };
      },
      (error: unknown): ToPage => ({ kind: "notice", text: error instanceof Error ? error.message : String(error) }),
    );
    if (!token.isCancellationRequested) await this.panel.webview.postMessage(message);
  }

  private cancel(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.request.cancel();
  }

  /** Opens the source beside the graph, so that the graph stays in sight. */
  private async reveal(at: Source): Promise<void> {
    const { uri, range } = this.client.protocol2CodeConverter.asLocation(at);
    const other = window.tabGroups.all.find(({ viewColumn }) => viewColumn !== this.panel.viewColumn);
    await window.showTextDocument(uri, { selection: range, viewColumn: other?.viewColumn ?? ViewColumn.Beside });
  }

  private rootName(): string {
    return basename(Uri.parse(this.root).path);
  }
}
