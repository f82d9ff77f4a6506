import type { Finding } from "../../rules/finding";
import type { RuleDescription, Symptom } from "../../rules/rule";

/** A rule whose symptoms show in a log. It keeps none of the log's text but the captured subjects. */
export interface Suspect {
  readonly rule: RuleDescription;
  /** The most telling first. */
  readonly sightings: readonly Sighting[];
}

export interface Sighting {
  readonly symptom: Symptom;
  /** By the name of the symptom's group, in lower case. */
  readonly subjects: readonly (readonly [group: string, text: string])[];
}

const MOST_TELLING_FIRST = ["sole", "usual", "possible"];

/** These groups tell which of a rule's faults gives the text. Any other names a thing, such as an image or an action. */
const WORDING_GROUPS = new Set(["text", "sign", "lack", "fault"]);

/** The most telling first. */
export function suspectsAmong(messages: readonly string[], rules: readonly RuleDescription[]): Suspect[] {
  const suspects = rules.flatMap((rule) => {
    const all = rule.page().symptoms.flatMap((symptom) => sightingsOf(symptom, messages));
    // `ImagePullBackOff` says nothing more once another line has named the image.
    const specific = all.filter(({ subjects }) => subjects.length > 0);
    const sightings = (specific.length > 0 ? specific : all).sort((a, b) => rankOf(a) - rankOf(b));
    return sightings.length > 0 ? [{ rule, sightings }] : [];
  });
  return suspects.sort((a, b) => rankOf(a.sightings[0]) - rankOf(b.sightings[0]));
}

export function explains({ about = {} }: Finding, { subjects }: Sighting): boolean {
  return subjects.every(([group, text]) => about[group]?.some((each) => each.toLowerCase() === text) ?? true);
}

/** The error names a thing of the sort that the finding is about, and it is another. */
export function isAboutAnother({ about = {} }: Finding, { subjects }: Sighting): boolean {
  return subjects.some(([group]) => !WORDING_GROUPS.has(group) && (about[group]?.length ?? 0) > 0);
}

/** The errors quote a thing of the finding's sort, as in `image "shop:1"`, and the finding's own is nowhere in them. */
export function quotesAnother({ about = {} }: Finding, errors: readonly string[]): boolean {
  const has = (text: string): boolean => errors.some((error) => error.includes(text));
  return Object.entries(about).some(
    ([group, names]) => !WORDING_GROUPS.has(group) && names.length > 0 && has(`${group} "`) && !names.some(has),
  );
}

function rankOf(sighting: Sighting | undefined): number {
  return MOST_TELLING_FIRST.indexOf(sighting?.symptom.cause ?? "possible");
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
