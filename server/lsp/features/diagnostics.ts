import { isDeepStrictEqual } from "node:util";
import { type Diagnostic, DiagnosticSeverity, type PublishDiagnosticsParams } from "vscode-languageserver/node";
import { groupBy } from "../../common/collections";
import type { Finding } from "../../rules/finding";
import type { Severity } from "../../rules/rule";
import { SOURCE } from "../protocol";
import type { Feature, Session } from "../session";
import { rulePageUri } from "./rule-pages";

const SEVERITIES: Record<Severity, DiagnosticSeverity> = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  info: DiagnosticSeverity.Information,
  hint: DiagnosticSeverity.Hint,
};

/** Publishes the findings of each file whose findings or version changed, and clears those that are gone. */
export const diagnostics: Feature = (session) => {
  const { connection, checker, settings } = session;
  let published = new Map<string, PublishDiagnosticsParams>();

  checker.onResults(({ findings }) => {
    const present = diagnosticsByUri(session, findings);
    for (const { uri, diagnostics } of published.values()) {
      if (!present.has(uri) && diagnostics.length > 0) void connection.sendDiagnostics({ uri, diagnostics: [] });
    }
    for (const params of present.values()) {
      if (!isDeepStrictEqual(params, published.get(params.uri))) void connection.sendDiagnostics(params);
    }
    published = present;
  });
  settings.onChange(() => checker.refresh());
  return {};
};

function diagnosticsByUri(session: Session, findings: readonly Finding[]): Map<string, PublishDiagnosticsParams> {
  const { documents, settings } = session;
  const shown = groupBy(
    findings.filter((finding) => settings.shows(finding)),
    ({ at }) => at.file.path,
  );
  const paths = new Set([...documents.paths().map((path) => documents.realPathOf(path)), ...shown.keys()]);
  return new Map(
    [...paths].map((path) => {
      const uri = documents.uriOf(path);
      const diagnostics = (shown.get(path) ?? []).map((finding) => toDiagnostic(session, finding));
      return [uri, { uri, version: documents.versionOf(path), diagnostics }];
    }),
  );
}

export function toDiagnostic({ documents }: Session, finding: Finding): Diagnostic {
  const { related } = finding;
  const href = rulePageUri(finding.rule);
  return {
    range: documents.rangeOf(finding.at),
    severity: SEVERITIES[finding.severity],
    source: SOURCE,
    code: finding.rule,
    message: finding.message,
    ...(href !== undefined && { codeDescription: { href } }),
    ...(related.length > 0 && {
      relatedInformation: related.map(({ at, message }) => ({ location: documents.locationOf(at), message })),
    }),
  };
}
