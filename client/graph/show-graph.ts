import { type ExtensionContext, ProgressLocation, Uri, window, workspace } from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import { NO_CLUSTER } from "../../server/features/graph/diagram";
import { GraphRequest } from "../../server/lsp/graph-protocol";
import { looksRelevant } from "../documents";
import type { LanguageServer } from "../language-server";
import { GraphPanel } from "./panel";

let panel: GraphPanel | undefined;

/** Shows the root of the active file or, if that has no cluster, one from the workspace. */
export async function showGraph(context: ExtensionContext, server: LanguageServer): Promise<void> {
  const document = window.activeTextEditor?.document;
  const client = await server.started();
  const near = document && looksRelevant(document) ? await rootsOf(client, document.uri.toString()) : [];
  const roots = near.length > 0 ? near : await rootsOf(client, undefined);
  if (roots.length === 0) return void window.showInformationMessage(NO_CLUSTER);
  const root = roots.length === 1 ? roots[0] : await pickRoot(roots);
  if (root === undefined) return;
  panel ??= new GraphPanel(context, server, client, () => (panel = undefined));
  panel.show(root);
}

/** The URIs of the directories that have something to draw. */
async function rootsOf(client: LanguageClient, uri: string | undefined): Promise<string[]> {
  const diagrams = await window.withProgress({ location: ProgressLocation.Window, title: "Looking for clusters" }, () =>
    client.sendRequest(GraphRequest, { uri }),
  );
  return [...new Set(diagrams.map(({ directory }) => directory))];
}

async function pickRoot(roots: readonly string[]): Promise<string | undefined> {
  const choices = roots.map((root) => ({ label: workspace.asRelativePath(Uri.parse(root)), root }));
  return (await window.showQuickPick(choices, { title: "Show Wiring Graph", placeHolder: "Choose a root" }))?.root;
}
