import { runRules } from "../../../rules/run";
import type { Finding } from "../../../rules/finding";
import type { RuleDescription } from "../../../rules/rule";
import { codeRefused } from "./lines";
import { nodesNotDefined } from "./nodes";
import { keyNotFound, objectNotFound } from "./objects";
import { portNotAdmitted } from "./ports";
import { proof, type Scene } from "./proof";
import { verbDenied } from "./rbac";
import { tracing } from "./traces";
import { dependencyNotApplied } from "./units";

/** A fault that the error proves and the files confirm. */
export interface Proved {
  readonly rule: RuleDescription;
  readonly finding: Finding;
}

/** The more a proof knows of its error, the earlier it stands. */
export function provedIn(scene: Scene): Proved[] {
  const { knownErrors, refusals } = scene.clues;
  const rules = [
    ...[keyNotFound, objectNotFound, verbDenied, portNotAdmitted, nodesNotDefined, dependencyNotApplied].map((make) =>
      make(scene),
    ),
    ...[...knownErrors, ...refusals].flatMap((error) => (error.traces ? tracing(error, scene) : [])),
    codeRefused(scene),
  ];
  const onError = (_: unknown, error: unknown): never => {
    throw error;
  };
  // A rule's `check` and a finding's `fixes` would keep the stack alive.
  return rules.flatMap((rule) =>
    runRules(scene.stack, { rules: [rule], onError }).findings.map((finding) => ({
      rule: proof(rule.id, rule.page().summary, () => []),
      finding: { ...finding, fixes: () => [] },
    })),
  );
}
