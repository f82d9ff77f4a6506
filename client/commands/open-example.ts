import { mkdtemp } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type ExtensionContext, Uri, ViewColumn, window, workspace } from "vscode";

/** Opens a fresh copy, so that the faults are there each time and the installed files stay as they are. */
export async function openExample({ extensionUri }: ExtensionContext): Promise<void> {
  const copy = Uri.file(join(await mkdtemp(join(tmpdir(), "eks-preflight-")), "bookshop"));
  await workspace.fs.copy(Uri.joinPath(extensionUri, "examples", "bookshop"), copy);
  await window.showTextDocument(Uri.joinPath(copy, "staging", "dns.tf"), { viewColumn: ViewColumn.Beside });
}
