import { compareText, distinctBy, groupBy } from "../common/collections";
import type { Diagram, Note, Shape } from "../features/graph/diagram";
import type { Aspect, Concern, Element, Wiring } from "../features/graph/graph";
import { wiringOf } from "../features/graph/wiring";
import type { Stack } from "../model/stack";
import { RULES } from "../rules";
import { faultKey, type Finding } from "../rules/finding";
import { SEVERITIES } from "../rules/rule";
import { runRules } from "../rules/run";
import { type Span } from "../syntax/source";
import type { ScopeOptions, Service, Visited } from "./api";
import { NO_ENVIRONMENT } from "./findings/variants";
import { applySuppressions } from "./suppression/apply";

/** The rules whose findings are about a link. Any other finding goes on the part that is its subject. */
export const ASPECTS: Readonly<Record<string, Aspect>> = {
  "webhook-port-blocked": "webhook",
  "subnet-missing-elb-tag": "discovery",
  "nodes-have-no-egress": "placement",
  "public-nodes-no-public-ip": "placement",
  "irsa-subject-mismatch": "trust",
  "irsa-trust-malformed": "trust",
  "pod-identity-addon-missing": "trust",
  "pod-identity-on-fargate": "trust",
  "ebs-csi-no-permissions": "rights",
  "external-dns-no-permissions": "rights",
  "lb-controller-no-permissions": "rights",
  "lb-controller-policy-outdated": "rights",
};

export interface DiagramOptions<At> extends ScopeOptions {
  /** Turns a span into plain data. */
  readonly locate: (span: Span) => At;
}

type Drawn<At> = Omit<Diagram<At>, "directory" | "varFiles">;

/** The wiring of each cluster that `check` would judge, marked with what it would report. Rejects as `check` does. */
export async function diagramsOf<At>(
  service: Service,
  paths: readonly string[],
  { locate, ...scope }: DiagramOptions<At>,
): Promise<Diagram<At>[]> {
  const { findings, mistakes } = await service.check(paths, { ...scope, confirmSyntax: false });
  const reported = groupBy(findings, faultKey);
  const draw = (stack: Stack): Drawn<At>[] => {
    const wirings = wiringOf(stack);
    const own = wirings.length > 0 ? reportedIn(stack, reported) : [];
    return wirings.map((wiring) => marked(wiring, own, locate));
  };
  const roots = groupBy(await service.visit(paths, draw, scope), ({ spec }) => spec.directory);
  const diagrams = [...roots]
    .sort(([a], [b]) => compareText(a, b))
    .flatMap(([directory, all]) => distinctDiagrams(directory, all));
  // An empty answer would say that there is no cluster.
  if (diagrams.length === 0 && mistakes[0]) throw mistakes[0];
  return diagrams;
}

/**
 * A report merges the findings of every instance and tfvars file, and so cannot say which cluster has one.
 * The rules are asked again, and the report decides which of their findings count, and how much.
 */
function reportedIn(stack: Stack, reported: ReadonlyMap<string, readonly [Finding, ...Finding[]]>): Finding[] {
  const ids = new Set([...reported.values()].map(([{ rule }]) => rule));
  // The check has logged any rule that throws.
  const { findings: found } = runRules(stack, {
    rules: RULES.filter(({ id }) => ids.has(id)),
    onError: () => undefined,
  });
  return applySuppressions(found).kept.flatMap((finding) => {
    const candidates = reported.get(faultKey(finding));
    if (!candidates) return [];
    const same = candidates.find(({ message, ruleMessage = message }) => ruleMessage === finding.message);
    const milder = gravityOf(finding) < gravityOf(candidates[0]) ? finding : candidates[0];
    return [{ ...finding, severity: (same ?? milder).severity }];
  });
}

function marked<At>(
  { label, parts, links }: Wiring,
  findings: readonly Finding[],
  locate: (span: Span) => At,
): Drawn<At> {
  const placed = distinctBy(findings, (finding) => `${faultKey(finding)} ${finding.subject} ${finding.message}`)
    .map((finding) => ({ finding, homes: homesOf(finding, [...parts, ...links]) }))
    .filter(({ homes }) => homes.length > 0)
    .sort((a, b) => gravityOf(b.finding) - gravityOf(a.finding))
    .map(({ finding, homes }, index) => ({ homes, note: noteOf(finding, index + 1, locate(finding.at)) }));
  const shapeOf = (element: Element): Shape<At> => {
    const notes = placed.filter(({ homes }) => homes.includes(element)).map(({ note }) => note);
    const state = notes.some(({ isFault }) => isFault) ? "broken" : element.holds ? "sound" : "unknown";
    return { lines: element.lines, state, at: locate(element.at), notes };
  };
  return {
    label,
    boxes: parts.map((part) => ({ id: part.id, kind: part.kind, title: part.title, ...shapeOf(part) })),
    arrows: links.map((link) => ({ from: link.from, to: link.to, ...shapeOf(link) })),
    notes: placed.map(({ note }) => note),
  };
}

function homesOf({ rule, subject, about }: Finding, elements: readonly Element[]): Element[] {
  const concerning = (aspect: Aspect | undefined): Element[] => {
    const matches = (concern: Concern): boolean =>
      concern.subject === subject &&
      concern.aspect === aspect &&
      (concern.tag === undefined || about?.tag?.includes(concern.tag) === true);
    return elements.filter(({ concerns }) => concerns.some(matches));
  };
  const exact = ASPECTS[rule] ? concerning(ASPECTS[rule]) : [];
  return exact.length > 0 ? exact : concerning(undefined).slice(0, 1);
}

function noteOf<At>({ rule, severity, message }: Finding, number: number, at: At): Note<At> {
  return { number, rule, severity, isFault: severity === "error" || severity === "warning", message, at };
}

/** A root's diagrams. Its environments are named only where they make a difference. */
function distinctDiagrams<At>(directory: string, all: readonly Visited<Drawn<At>[]>[]): Diagram<At>[] {
  const evaluations = all.filter(({ spec }) => spec.isDeployed);
  const sightings = evaluations.flatMap(({ spec, answer }) =>
    answer.map((drawn) => ({ drawn, name: spec.environment?.label ?? NO_ENVIRONMENT })),
  );
  return [...groupBy(sightings, ({ drawn }) => JSON.stringify(drawn)).values()].map((same) => ({
    ...same[0].drawn,
    directory,
    varFiles: same.length >= evaluations.length ? [] : same.map(({ name }) => name),
  }));
}

function gravityOf({ severity }: Finding): number {
  return -SEVERITIES.indexOf(severity);
}
