import { type Diagnostic, DiagnosticSeverity, Disposable, languages, type Uri, workspace } from "vscode";
import { SOURCE, SYNTAX_ERROR } from "../server/lsp/protocol";

const SETTING = "eksPreflight.syntaxErrors";

type Show = (uri: Uri, diagnostics: Diagnostic[]) => void;

interface Held {
  readonly uri: Uri;
  readonly all: readonly Diagnostic[];
  readonly show: Show;
  shown?: readonly Diagnostic[];
}

/**
 * Holds back a syntax error while another extension reports an error on the same line.
 * That an extension is installed proves nothing: some only colour, and others can have their checks turned off.
 */
export class SyntaxErrorFilter {
  private readonly held = new Map<string, Held>();
  private readonly subscriptions = Disposable.from(
    languages.onDidChangeDiagnostics(({ uris }) => uris.forEach((uri) => update(this.held.get(uri.toString())))),
    workspace.onDidChangeConfiguration((event) => {
      if (event.affectsConfiguration(SETTING)) this.held.forEach(update);
    }),
  );

  handle(uri: Uri, all: readonly Diagnostic[], show: Show): void {
    const file = { uri, all, show };
    if (all.some(isSyntaxError)) this.held.set(uri.toString(), file);
    else this.held.delete(uri.toString());
    update(file);
  }

  forget(): void {
    this.held.clear();
  }

  dispose(): void {
    this.subscriptions.dispose();
  }
}

function update(file: Held | undefined): void {
  if (!file) return;
  const wanted = file.all.filter((diagnostic) => !isSyntaxError(diagnostic) || !isDoubled(file.uri, diagnostic));
  // Showing diagnostics calls this again.
  if (file.shown?.length === wanted.length && file.shown.every((shown, index) => shown === wanted[index])) return;
  file.shown = wanted;
  file.show(file.uri, wanted);
}

function isSyntaxError({ code }: Diagnostic): boolean {
  return (typeof code === "object" ? code.value : code) === SYNTAX_ERROR;
}

function isDoubled(uri: Uri, { range: { start, end } }: Diagnostic): boolean {
  const sharesLine = ({ range }: Diagnostic): boolean => range.start.line <= end.line && start.line <= range.end.line;
  return (
    workspace.getConfiguration().get(SETTING) === "auto" &&
    languages
      .getDiagnostics(uri)
      .some((other) => other.source !== SOURCE && other.severity === DiagnosticSeverity.Error && sharesLine(other))
  );
}
