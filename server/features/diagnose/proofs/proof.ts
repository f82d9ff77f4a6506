import type { Fault, Rule } from "../../../rules/rule";
import type { Stack } from "../../../model/stack";
import type { Clues } from "../clues";
import type { Lead } from "../leads";

/** What is known of a log within one stack. */
export interface Scene {
  readonly stack: Stack;
  readonly clues: Clues;
  readonly leads: readonly Lead[];
}

export type Groups = Partial<Record<string, string>>;

/** A controller repeats a few errors without end. */
const MOST_MATCHES = 20;

/** A rule that only a log can make true. `check` never reports it, so it has no page. */
export function proof(id: string, summary: string, check: (stack: Stack) => Iterable<Fault>): Rule {
  const examples = { bad: "", good: "" };
  const page = { summary, why: "", exceptions: "", symptoms: [], examples, references: [] };
  return { id, severity: "error", page: () => page, fixes: {}, check };
}

/** What the patterns capture in the messages, each once. */
export function capturesIn(messages: readonly string[], ...patterns: readonly RegExp[]): Groups[] {
  const distinct = new Map<string, Groups>();
  for (const pattern of patterns.map(({ source, flags }) => new RegExp(source, `${flags}g`))) {
    for (const message of messages)
      for (const { groups = {} } of message.matchAll(pattern)) distinct.set(JSON.stringify(groups), groups);
  }
  return [...distinct.values()].slice(0, MOST_MATCHES);
}
