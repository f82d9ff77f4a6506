import { NAMED_KINDS } from "../facts/references";
import type { Holding, UnreadKind } from "../facts/unread";
import type { StackExports, Supply } from "../model/estate";

/** What the words of a file that is not read say of it. */
export interface Traces {
  readonly holds: readonly Holding[];
  /** Where the first of those words are. */
  readonly start: number;
  readonly supplies: readonly Supply[];
  readonly objects: StackExports["objects"];
  readonly boundAccounts: StackExports["boundAccounts"];
}

const SUPPLY_WORDS: readonly (readonly [Supply, RegExp])[] = [
  ["a CNI", /cilium|calico|tigera|vpc.?cni/i],
  ["a default storage class", /is-default-class|defaultStorageClass/i],
  ["the EBS CSI driver", /ebs.?csi/i],
  ["the Pod Identity agent", /pod.?identity.?agent/i],
  ["IP targets", /defaultTargetType|default-target-type/],
  ["policies for its roles", /(attach|put)-role-policy|kind"?: *"?RolePolicy/],
];

/** A name that a variable or a template goes into is not captured. */
const ACCOUNT_NAME =
  /(?:iamserviceaccount\b[^\n]{0,2000}?--name|--service-?account(?:-name)?|annotate +(?:sa|serviceaccounts?)|\b[sS]erviceAccount(?:Name)?"?:)[ =]+["']?(?:([a-z\d][a-z\d.-]*)(?=["'\s,]|$)|\S)/g;

/** Nothing if the text holds nothing that matters to a cluster. */
export function tracesIn(text: string, kind: UnreadKind): Traces | undefined {
  const patterns = Object.entries(kind.holds) as [Holding, RegExp][];
  if (!patterns.some(([, pattern]) => pattern.test(text))) return undefined;
  const code = withoutComments(text);
  const found = patterns
    .map(([holding, pattern]) => ({ holding, start: code.search(pattern) }))
    .filter(({ start }) => start >= 0);
  const [first] = found;
  if (!first) return undefined;
  const holds = found.map(({ holding }) => holding);
  const names = Array.from(code.matchAll(ACCOUNT_NAME), ([, name]) => ({ name }));
  return {
    holds,
    start: first.start,
    supplies: SUPPLY_WORDS.flatMap(([supply, words]) => (words.test(code) ? [supply] : [])),
    objects: Object.keys(NAMED_KINDS).flatMap((name) =>
      code.includes(name) || /\bflux +create\b/.test(code) ? [`${name} `] : [],
    ),
    boundAccounts: !holds.includes("roles") ? [] : names.length > 0 ? names : [{}],
  };
}

/** It keeps the offsets, and joins a command that goes on over several lines. */
export function withoutComments(text: string): string {
  return text.replace(/^[ \t]*(?:#|\/\/).*|\\\r?\n/gm, (gap) => " ".repeat(gap.length));
}
