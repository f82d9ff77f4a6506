import { type DocumentSelector, type ExtensionContext, Hover, languages, MarkdownString, Uri } from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import { NamesRequest } from "../../server/lsp/protocol";

/** `runningClient` must not start the server: a file that does not need it has nothing to explain. */
export function registerHovers(
  { extensionUri, subscriptions }: ExtensionContext,
  selector: DocumentSelector,
  runningClient: () => Promise<LanguageClient | undefined>,
): void {
  const pageOf = (rule: string): string => Uri.joinPath(extensionUri, "docs", "rules", `${rule}.md`).toString();
  const provider = languages.registerHoverProvider(selector, {
    async provideHover(document, position, token) {
      const client = await runningClient();
      if (!client) return undefined;
      // The entries and the fact tables load at the first hover.
      const { lookUp, mayBeDocumented } = await import("./look-up");
      if (!mayBeDocumented(document.lineAt(position).text)) return undefined;

      const question = client.code2ProtocolConverter.asTextDocumentPositionParams(document, position);
      for (const name of await client.sendRequest(NamesRequest, question, token)) {
        const markdown = lookUp(name, pageOf);
        if (markdown) return new Hover(new MarkdownString(markdown), client.protocol2CodeConverter.asRange(name.range));
      }
      return undefined;
    },
  });
  subscriptions.push(provider);
}
