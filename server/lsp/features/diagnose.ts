import { causesAmong, suspectsIn } from "../../features/diagnose/causes";
import { RULES } from "../../rules";
import { asOneLine } from "../../rules/prose";
import { checkTolerantly } from "../outcome";
import { DiagnoseRequest } from "../protocol";
import { type Feature, signalOf } from "../session";

/** Traces a pasted error to the findings, in any workspace folder, that would cause it. */
export const diagnose: Feature = ({ connection, service, folders, documents }) => {
  connection.onRequest(DiagnoseRequest, async ({ log }, token) => {
    const suspects = suspectsIn(log, RULES);
    if (suspects.length === 0) return [];
    const paths = [...folders.workspace(), ...documents.paths()];
    const { findings } = await checkTolerantly(service, paths, { signal: signalOf(token) });
    return causesAmong(suspects, findings).map(({ rule, findings: found }) => ({
      rule: rule.id,
      outsideTheFiles: asOneLine(rule.outsideTheFiles ?? ""),
      findings: found.map(({ at, message, fixes }) => ({
        location: documents.locationOf(at),
        message,
        hasFix: fixes().length > 0,
      })),
    }));
  });
  return {};
};
