import { componentsCalling } from "../../facts/components";
import type { FailureKind } from "../../facts/failures";
import { knownErrors, type KnownError } from "../../facts/known-errors";
import { REFUSALS } from "../../facts/known-errors/refusals";
import type { TracedError } from "../../facts/known-errors/row";
import type { RuleDescription } from "../../rules/rule";
import { type Denial, denialsIn, plainly } from "./denials";
import { kindsIn } from "./kinds";
import { messagesIn } from "./log";
import { errorsAmong, type Mentions, mentionsIn } from "./mentions";
import { type Suspect, suspectsAmong } from "./suspects";

/** All that a log says, before any file is read. */
export interface Clues {
  readonly suspects: readonly Suspect[];
  readonly denials: readonly Denial[];
  readonly kinds: readonly FailureKind[];
  /** Those that the errors are about. For a denial that shows none, those that call that service of AWS. */
  readonly components: ReadonlySet<string>;
  /** Those that leave no doubt come first. */
  readonly knownErrors: readonly KnownError[];
  /** The forms in which it quotes a key or a value that was not taken. */
  readonly refusals: readonly TracedError[];
  readonly messages: readonly string[];
  /** The messages that tell of trouble which the files may have caused. */
  readonly errors: readonly string[];
  /** What the errors name that the files may have caused. */
  readonly mentions: Mentions;
  /** What the other messages name. It has a place in the files, but no finding about it is the cause. */
  readonly bystanders: Mentions;
}

/** A controller that lacks its rights repeats a few calls without end, and each costs a trial of its grant. */
const MOST_DENIALS = 20;

export function cluesIn(log: string, rules: readonly RuleDescription[]): Clues {
  const messages = messagesIn(log);
  const denials = denialsIn(messages).slice(0, MOST_DENIALS);
  const known = knownErrors().filter(({ pattern }) => messages.some((message) => pattern.test(message)));
  const certain = known.filter(({ mayBeInFiles }) => !mayBeInFiles);
  const isExplained = (message: string): boolean => certain.some(({ pattern }) => pattern.test(message));
  const all = errorsAmong(messages);
  const errors = all.filter((message) => !isExplained(message));
  const mentions = mentionsIn(errors);
  const callers = denials.flatMap(({ action, isFromOutside }) => (isFromOutside ? [] : componentsCalling(action)));

  return {
    suspects: suspectsAmong([...messages, ...denials.map(plainly)], rules),
    denials,
    kinds: kindsIn(errors),
    components: mentions.components.size > 0 ? mentions.components : new Set(callers),
    knownErrors: [...certain, ...known.filter(({ mayBeInFiles }) => mayBeInFiles)],
    refusals: REFUSALS.filter(({ pattern }) => errors.some((message) => pattern.test(message))),
    messages,
    errors,
    mentions,
    bystanders: mentionsIn(all.filter(isExplained)),
  };
}
