import { commands, type ExtensionContext, window } from "vscode";
import { checkWorkspace } from "./commands/check-workspace";
import { diagnose } from "./commands/diagnose";
import { explainRule } from "./commands/explain-rule";
import { openExample } from "./commands/open-example";
import { showSummary } from "./commands/show-summary";
import { adoptPlainText, DOCUMENTS, onFirstRelevantDocument } from "./documents";
import { showGraph } from "./graph/show-graph";
import { LanguageServer } from "./language-server";
import { registerHovers } from "./reference";
import { showStatus } from "./status-item";

let running: LanguageServer | undefined;

export function activate(context: ExtensionContext): void {
  const log = window.createOutputChannel("EKS Preflight", { log: true });
  const server = (running = new LanguageServer(context, log));
  const handlers = {
    checkWorkspace: () => checkWorkspace(server),
    showSummary: () => showSummary(server),
    diagnose: () => diagnose(server),
    showGraph: () => showGraph(context, server),
    explainRule: (rule?: string) => explainRule(context, rule),
    openExample: () => openExample(context),
    showLog: () => log.show(),
    restart: () => server.restart(),
  };
  registerHovers(context, DOCUMENTS, () => server.ifStarted());
  context.subscriptions.push(
    log,
    adoptPlainText(),
    showStatus(server),
    // The language client reports a failure to start.
    onFirstRelevantDocument(() => void server.started().catch(() => undefined)),
    ...Object.entries(handlers).map(([name, handler]) => commands.registerCommand(`eksPreflight.${name}`, handler)),
  );
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
