import type { Finding } from "../../rules/finding";
import { type RuleDescription, SEVERITIES, type Symptom } from "../../rules/rule";
import { messagesIn } from "./log";

/** A rule whose symptoms show in a log. It keeps none of the log's text but the captured subjects. */
export interface Suspect {
  readonly rule: RuleDescription;
  readonly sightings: readonly Sighting[];
}

interface Sighting {
  readonly symptom: Symptom;
  /** By the name of the symptom's group, in lower case. */
  readonly subjects: readonly (readonly [group: string, text: string])[];
}

export interface Cause {
  readonly rule: RuleDescription;
  /** The most telling symptom that shows. */
  readonly symptom: Symptom;
  /** None when the files look right. */
  readonly findings: readonly Finding[];
}

const CERTAINTY: readonly Symptom["cause"][] = ["sole", "usual", "possible"];

export function suspectsIn(log: string, rules: readonly RuleDescription[]): Suspect[] {
  const messages = messagesIn(log);
  return rules.flatMap((rule) => {
    const sightings = rule.symptoms.flatMap((symptom) => sightingsOf(symptom, messages));
    // `ImagePullBackOff` says nothing more once another line has named the image.
    const specific = sightings.filter(({ subjects }) => subjects.length > 0);
    return sightings.length > 0 ? [{ rule, sightings: specific.length > 0 ? specific : sightings }] : [];
  });
}

/** The likeliest first: those that the files confirm, then by how few other faults give the same text. */
export function causesAmong(suspects: readonly Suspect[], findings: readonly Finding[]): Cause[] {
  return suspects
    .flatMap((suspect) => causeOf(suspect, findings) ?? [])
    .sort(
      (a, b) =>
        Number(b.findings.length > 0) - Number(a.findings.length > 0) ||
        certaintyOf(a) - certaintyOf(b) ||
        gravityOf(a) - gravityOf(b),
    );
}

function sightingsOf(symptom: Symptom, messages: readonly string[]): Sighting[] {
  const pattern = new RegExp(symptom.pattern, `${symptom.pattern.flags.replace("g", "")}g`);
  const distinct = new Map<string, Sighting>();
  for (const message of messages) {
    for (const match of message.matchAll(pattern)) {
      const groups: Record<string, string | undefined> = match.groups ?? {};
      const subjects = Object.entries(groups).flatMap(([group, text]) =>
        text ? [[group, text.toLowerCase()] as const] : [],
      );
      distinct.set(JSON.stringify(subjects), { symptom, subjects });
    }
  }
  return [...distinct.values()];
}

function causeOf({ rule, sightings }: Suspect, all: readonly Finding[]): Cause | undefined {
  const findings = all.filter(
    (finding) => finding.rule === rule.id && sightings.some((each) => explains(finding, each)),
  );
  const explained = sightings.filter(
    (each) => findings.length === 0 || findings.some((finding) => explains(finding, each)),
  );
  const [best] = explained.toSorted((a, b) => certaintyOf(a) - certaintyOf(b));
  return best && { rule, symptom: best.symptom, findings: findings.toSorted((a, b) => severityOf(a) - severityOf(b)) };
}

function explains({ about = {} }: Finding, { subjects }: Sighting): boolean {
  return subjects.every(([group, text]) => about[group]?.some((each) => each.toLowerCase() === text) ?? true);
}

function certaintyOf({ symptom }: { readonly symptom: Symptom }): number {
  return CERTAINTY.indexOf(symptom.cause);
}

function gravityOf({ findings: [mostSevere] }: Cause): number {
  return mostSevere ? severityOf(mostSevere) : 0;
}

function severityOf({ severity }: Finding): number {
  return SEVERITIES.indexOf(severity);
}
