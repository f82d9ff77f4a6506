import { once } from "../common/memo";
import type { Patch } from "../edit/change";
import type { Place } from "../evaluate/value";
import type { Stack, Subject } from "../model/stack";
import type { Span } from "../syntax/source";

export const SEVERITIES = ["error", "warning", "info", "hint"] as const;
export type Severity = (typeof SEVERITIES)[number];

export function isAtLeast(severity: Severity, threshold: Severity): boolean {
  return SEVERITIES.indexOf(severity) <= SEVERITIES.indexOf(threshold);
}

export interface RuleDescription<FixId extends string = string> {
  readonly id: string;
  /** The usual severity. A report may give another. */
  readonly severity: Severity;
  /** A function, since a check needs no page, and making them all would slow its start. */
  readonly page: () => RulePage;
  readonly fixes: Readonly<Record<FixId, FixDescription>>;
}

/** What the manual, `explain`, SARIF and `diagnose` say of a rule. Prose is Markdown. */
export interface RulePage {
  /** One sentence. */
  readonly summary: string;
  /** What happens, and why. */
  readonly why: string;
  /** When the rule is silent, and when to suppress it. */
  readonly exceptions: string;
  readonly symptoms: readonly Symptom[];
  /** What to check when a symptom shows but the files look right. Every rule with symptoms has it. */
  readonly outsideTheFiles?: string;
  /** Whole small workspaces, in which a line `#- path` starts each file. */
  readonly examples: { readonly bad: string; readonly good: string };
  /** Links to the upstream source of the facts. */
  readonly references: readonly string[];
}

export interface Rule<FixId extends string = string> extends RuleDescription<FixId> {
  /**
   * A rule sees a whole cluster, unless it is about what Terraform does with one `root`. With `both` it sees the cluster
   * and each linked root too, so that it need search only `stack.root` from end to end.
   */
  readonly scope?: "root" | "both";
  check(stack: Stack): Iterable<Fault<NoInfer<FixId>> | Notice>;
}

export interface FixDescription {
  /** With `sometimes`, each offer says whether it is safe. */
  readonly safety: "safe" | "unsafe" | "sometimes";
  /** What it writes and, unless it is safe, what it risks. */
  readonly description: string;
}

/** An error text that the fault causes. */
export interface Symptom {
  /** The text as users meet it. The rule's page quotes it, and a test holds `pattern` to it. */
  readonly example: string;
  /**
   * Matched against one message, with its wrapped lines joined and single spaces between words.
   * A named group captures what the message is about, to be compared with `Fault.about`.
   */
  readonly pattern: RegExp;
  /** `sole`: no other fault gives this text. `usual`: others do, less often. `possible`: one cause among many. */
  readonly cause: "sole" | "usual" | "possible";
}

/** What a rule reports. */
export interface Fault<FixId extends string = string> {
  /** The thing that is at fault. Nothing is reported about one that may not exist. */
  readonly subject: Subject;
  /** The smallest range worth changing. */
  readonly at: Place;
  /** The place by which baselines and suppression comments identify it, if `at` was elsewhere in an earlier release. */
  readonly anchor?: Place;
  /** What will happen and why, in one sentence, in the user's own names. */
  readonly message: string;
  readonly severity?: Severity;
  /** It shows only once another fault is cured. It is not reported yet, and the fix of that other is not blamed for it. */
  readonly isLatent?: boolean;
  /** What it may have in common with other faults of its rule, such as a missing folder. Those that share one are reported as one. */
  readonly causes?: readonly string[];
  /** The fault does harm only while the cluster is being created, so the configuration can say that it is past. */
  readonly firstApplyOnly?: boolean;
  readonly related?: readonly (Related | undefined)[];
  /**
   * Called only when someone asks for the fixes. The best one comes first. Several may share an id, and the first of
   * them that passes the gate is offered.
   */
  readonly fixes?: () => readonly FixOffer<FixId>[] | undefined;
  /** By the name of a symptom's group, the captured texts that this fault explains: `{ image: ["bitnami/redis"] }`. */
  readonly about?: Readonly<Record<string, readonly string[]>>;
}

/** A place that the rule could not check. */
export interface Notice {
  readonly unchecked: Span;
  /** What could not be read, and what goes unchecked because of it. */
  readonly message: string;
}

export interface Related {
  readonly at: Span;
  readonly message: string;
}

export interface FixOffer<FixId extends string = string> {
  readonly id: FixId;
  readonly title: string;
  /** A fix with no patch is not offered. */
  readonly patch: Patch;
  /** Only for a fix whose safety is `sometimes`. */
  readonly safe?: boolean;
  /** This form is passed over if it would change anything that has no fault. */
  readonly onlyAlone?: boolean;
}

export function defineRule<const FixId extends string = never>(rule: Rule<FixId>): Rule {
  return { ...rule, page: once(rule.page) };
}
