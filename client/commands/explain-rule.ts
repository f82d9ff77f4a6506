import { commands, type ExtensionContext, extensions, Uri, window, workspace } from "vscode";

/** Shows the bundled page of the rule, or of one that the user picks. */
export async function explainRule({ extensionUri }: ExtensionContext, rule?: string): Promise<void> {
  const folder = Uri.joinPath(extensionUri, "docs", "rules");
  const rules = (await workspace.fs.readDirectory(folder))
    .map(([name]) => name.replace(/\.md$/, ""))
    .filter((name) => name !== "README");
  const chosen = rules.find((id) => id === rule) ?? (await window.showQuickPick(rules, { title: "Explain a rule" }));
  if (chosen === undefined) return;

  const canPreview = extensions.getExtension("vscode.markdown-language-features") !== undefined;
  await commands.executeCommand(
    canPreview ? "markdown.showPreviewToSide" : "vscode.open",
    Uri.joinPath(folder, `${chosen}.md`),
  );
}
