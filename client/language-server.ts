import { commands, EventEmitter, type ExtensionContext, type LogOutputChannel, workspace } from "vscode";
import { LanguageClient, RevealOutputChannelOn, State, TransportKind } from "vscode-languageclient/node";
import {
  type InitializationOptions,
  SERVER_COMMANDS,
  SOURCE,
  type Status,
  StatusNotification,
} from "../server/lsp/protocol";
import { DOCUMENTS } from "./documents";
import { SyntaxErrorFilter } from "./syntax-errors";

export type ServerState = "unneeded" | "starting" | "stopped" | Status;

/** The server's process, which starts when it is first needed. */
export class LanguageServer {
  private readonly changed = new EventEmitter<ServerState>();
  readonly onDidChangeState = this.changed.event;
  private client?: LanguageClient;

  constructor(
    private readonly context: ExtensionContext,
    private readonly log: LogOutputChannel,
  ) {}

  async started(): Promise<LanguageClient> {
    const client = (this.client ??= this.createClient());
    await client.start();
    return client;
  }

  /** For what is not worth starting the server for. */
  async ifStarted(): Promise<LanguageClient | undefined> {
    return this.client?.needsStop() ? this.started() : undefined;
  }

  async restart(): Promise<void> {
    await this.stop();
    await this.started();
  }

  async stop(): Promise<void> {
    if (this.client?.isRunning()) await this.client.stop();
  }

  private createClient(): LanguageClient {
    const syntaxErrors = new SyntaxErrorFilter();
    const client = new LanguageClient(
      "eksPreflight",
      "EKS Preflight",
      { module: this.context.asAbsolutePath("dist/js/server.js"), transport: TransportKind.ipc },
      {
        documentSelector: DOCUMENTS,
        diagnosticCollectionName: SOURCE,
        outputChannel: this.log,
        revealOutputChannelOn: RevealOutputChannelOn.Never,
        initializationOptions: (): InitializationOptions => ({
          eksPreflight: workspace.getConfiguration().get("eksPreflight"),
          showsStatus: true,
        }),
        middleware: {
          handleDiagnostics: (uri, diagnostics, show) => syntaxErrors.handle(uri, diagnostics, show),
          executeCommand: (command, args: unknown[], send): unknown =>
            command === SERVER_COMMANDS.showRule
              ? commands.executeCommand("eksPreflight.explainRule", ...args)
              : send(command, args),
        },
      },
    );
    this.context.subscriptions.push(
      syntaxErrors,
      client.onNotification(StatusNotification, (status) => this.changed.fire(status)),
      client.onDidChangeState(({ newState }) => {
        if (newState === State.Running) return;
        syntaxErrors.forget();
        this.changed.fire(newState === State.Starting ? "starting" : "stopped");
      }),
    );
    return client;
  }
}
