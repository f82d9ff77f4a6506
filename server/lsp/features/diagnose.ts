import { layOut } from "../../edit/layout";
import type { Cause } from "../../features/diagnose/causes";
import type { Finding } from "../../rules/finding";
import { asOneLine } from "../../rules/prose";
import { diagnosisOf, hasPage } from "../../service/diagnosis";
import { scratchService } from "../actions/scratch";
import { checkTolerantly } from "../outcome";
import { type DiagnosedFinding, DiagnoseRequest, DiagnosisRequest, type WholeDiagnosis } from "../protocol";
import { type Feature, type Session, signalOf } from "../session";
import { canApply, obstacleTo, toWorkspaceEdit } from "../workspace-edit";

/** Traces a pasted error to the files of any workspace folder. */
export const diagnose: Feature = (session) => {
  const { connection } = session;
  connection.onRequest(DiagnosisRequest, ({ log }, token) => answer(session, log, signalOf(token)));
  connection.onRequest(DiagnoseRequest, async ({ log }, token) => [
    ...(await answer(session, log, signalOf(token))).causes,
  ]);
  return {};
};

async function answer(session: Session, log: string, signal: AbortSignal): Promise<WholeDiagnosis> {
  const { folders, documents } = session;
  const within = folders.workspace();
  const { verdict, causes, advice, places, report } = await diagnosisOf(log, {
    signal,
    skipExcluded: true,
    skipMistakes: true,
    within,
    serviceWith: (rules) => (rules ? scratchService(session, rules) : session.service),
    async check(service) {
      const paths = [...folders.workspace(), ...documents.paths()];
      return { report: await checkTolerantly(service, paths, { signal, within }), paths };
    },
  });

  return {
    verdict: [verdict, ...report.failures].join(" "),
    causes: causes.map((cause) => ({
      rule: cause.rule.id,
      summary: asOneLine(cause.rule.page().summary),
      basis: cause.basis,
      hasPage: hasPage(cause),
      outsideTheFiles: asOneLine(cause.rule.page().outsideTheFiles ?? ""),
      findings: cause.findings.map((finding) => diagnosed(session, finding, cause.basis)),
    })),
    advice,
    places: places.map(({ label, at, note }) => ({ name: label, location: documents.locationOf(at), note })),
    checked: report.checked,
    unresolved: report.unresolved.map(({ at, message }) => ({ location: documents.locationOf(at), message })),
  };
}

function diagnosed(session: Session, finding: Finding, basis: Cause["basis"]): DiagnosedFinding {
  const { at, message, fixes } = finding;
  const location = session.documents.locationOf(at);
  if (basis !== "denial") {
    const titles = session.settings.shows(finding) ? fixes().map(({ title }) => title) : [];
    return { location, message, hasFix: titles.length > 0, fixes: titles };
  }

  const grants = fixes()
    .filter(({ changes }) => canApply(session, changes) && !obstacleTo(session, changes))
    .map(({ title, changes }) => ({ title, edit: toWorkspaceEdit(session, layOut(changes)) }));
  return { location, message, hasFix: false, grants };
}
