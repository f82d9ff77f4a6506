import { commands, Diagnostic, languages } from "vscode";

export function activate() {
  const errors = languages.createDiagnosticCollection("mock-terraform");
  commands.registerCommand("mockTerraform.reportErrors", (uri, ranges) =>
    errors.set(
      uri,
      ranges.map((range) => new Diagnostic(range, "Invalid expression")),
    ),
  );
}
