import { commands, env, ProgressLocation, type QuickPickItem, window, workspace } from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import { type DiagnosedCause, DiagnoseRequest } from "../../server/lsp/protocol";
import type { LanguageServer } from "../language-server";
import { withoutIcons } from "../plain-text";

interface Choice extends QuickPickItem {
  open(): Promise<unknown>;
}

/** Lists the causes of the selected or copied error, and goes to the chosen one with its fixes on offer. */
export async function diagnose(server: LanguageServer): Promise<void> {
  const log = await pastedText();
  if (log.trim() === "") return void window.showInformationMessage("Select or copy an error first.");
  const client = await server.started();
  const causes = await window.withProgress({ location: ProgressLocation.Window, title: "Diagnosing" }, (_, token) =>
    client.sendRequest(DiagnoseRequest, { log }, token),
  );
  if (causes.length === 0) return void window.showInformationMessage("The text matches no known error.");

  const isConfirmed = causes.some(({ findings }) => findings.length > 0);
  const title = isConfirmed ? "Causes of this error, the likeliest first" : "A known error, but the files look right";
  const choices = causes.flatMap((cause) => choicesOf(client, cause));
  const chosen = await window.showQuickPick(choices, { title, matchOnDescription: true, matchOnDetail: true });
  await chosen?.open();
}

async function pastedText(): Promise<string> {
  const editor = window.activeTextEditor;
  return editor && !editor.selection.isEmpty ? editor.document.getText(editor.selection) : env.clipboard.readText();
}

function choicesOf(client: LanguageClient, { rule, findings, outsideTheFiles }: DiagnosedCause): Choice[] {
  if (findings.length === 0) {
    const open = async (): Promise<unknown> => commands.executeCommand("eksPreflight.explainRule", rule);
    return [{ label: `$(question) ${rule}`, description: "not in the files", detail: outsideTheFiles, open }];
  }
  return findings.map(({ location, message, hasFix }) => {
    const uri = client.protocol2CodeConverter.asUri(location.uri);
    const selection = client.protocol2CodeConverter.asRange(location.range);
    return {
      label: `$(lightbulb) ${rule}`,
      description: withoutIcons(`${workspace.asRelativePath(uri)}:${selection.start.line + 1}`),
      detail: withoutIcons(message),
      async open() {
        await window.showTextDocument(uri, { selection });
        if (hasFix) await commands.executeCommand("editor.action.quickFix");
      },
    };
  });
}
