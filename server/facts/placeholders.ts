import { once } from "../common/memo";

export type Identifier = "account" | "hosted zone" | "role" | "principal";

/** A tutorial's stand-in for an identifier, and where it starts in a text. */
export interface StandIn {
  readonly of: Identifier;
  readonly text: string;
  readonly offset: number;
  /** It has the form of a real one. */
  readonly isWellFormed: boolean;
}

const GAP = String.raw`<[\w][\w .-]{0,60}>|[xX]{3,40}|(?:CHANGE|REPLACE)[_-]?ME`;
const WORDS = String.raw`(?:[a-zA-Z]{1,12}[_-]){0,3}`;

/** The samples are those of AWS's documentation and of the examples of the eks and iam modules. */
const STAND_INS: Readonly<Record<Identifier, string>> = {
  account: String.raw`${GAP}|111122223333|444455556666|777788889999|66666666666|0?123456789(?:0|01|012)?|\d{1,9}[xX]{3,11}\d{0,9}|${WORDS}(?:AWS)?(?:ACCOUNT|[Aa]ccount)(?:[_-]?(?:ID|[Ii]d|NUMBER|[Nn]umber))?(?:[_-]HERE)?`,
  "hosted zone": String.raw`${GAP}|Z[A-Z\d]{0,20}[xX]{5,30}|IClearlyMadeThisUp|[A-Z\d]{0,20}EXAMPLE[A-Z\d]{0,20}|${WORDS}(?:ZONE[_-]?ID|zone[_-]id)(?:[_-]HERE)?`,
  role: String.raw`${GAP}|${WORDS}ROLE_ARN(?:_HERE)?`,
  principal: String.raw`${GAP}|(?:[Yy]our|YOUR)[_-]?${WORDS}[A-Za-z]{0,30}(?:[Rr]ole|ROLE|[Uu]ser|USER)(?:[_-]?(?:[Nn]ame|NAME))?(?:[_-](?:here|HERE))?|(?:IAM_)?(?:ROLE|USER)_?NAME`,
};

const WELL_FORMED: Partial<Record<Identifier, RegExp>> = {
  account: /^\d{12}$/,
  "hosted zone": /^Z(?!.*XXXXX)[A-Z\d]+$/,
  principal: /^[\w-]+$/,
};

interface Position {
  readonly of: Identifier;
  /** Patterns of the text before and after it in a string. */
  readonly before: string;
  readonly after: string;
  /** Where it is the whole string, the keys that hold such an identifier. */
  readonly key?: RegExp;
}

const END = String.raw`(?![\w*$?{-])`;

const POSITIONS: readonly Position[] = [
  { of: "account", before: String.raw`arn:[^:\s]{1,20}:[^:\s]{1,40}:[^:\s]{0,40}:`, after: ":" },
  { of: "account", before: String.raw`(?<![\w$\{-])`, after: String.raw`\.dkr\.ecr\.` },
  { of: "account", before: "^", after: "$", key: /account_?ids?$/i },
  { of: "hosted zone", before: "(?:hostedzone/|--zone-id-filter=)", after: END },
  { of: "hosted zone", before: "^", after: "$", key: /(?<!availability_?)zone_?id(s|Filters)?$/i },
  { of: "principal", before: String.raw`:iam::[^:\s]{0,40}:(?:role|user)/`, after: String.raw`(?![\w+=,.@/*$?{…-])` },
  { of: "role", before: "^", after: "$", key: /role[_-]?arns?$/i },
];

const patterns = once(() =>
  POSITIONS.map((position) => ({
    position,
    pattern: new RegExp(`(${position.before})(${STAND_INS[position.of]})(?=${position.after})`, "g"),
  })),
);
const anywhere = once(
  () => new RegExp(String.raw`(?:["'/=[,]|[:-] ?)(?:${Object.values(STAND_INS).join("|")})(?![\w-]| +=)`),
);

/** A quick test of a file's text. A file that fails it gives no value a stand-in. */
export function mayHoldStandIn(text: string): boolean {
  return anywhere().test(text);
}

/** Keys under which an account or a zone is another vendor's, or is no account of a cloud at all. */
const OTHER_VENDOR =
  /gcp|google|gke|azure|cloudflare|new_?relic|datadog|databricks|snowflake|service_?account_?id|billing/i;

/**
 * `path` holds the keys that lead to the string. Other clouds have an `account_id` and a `zone_id` too, so those keys
 * count only in what `isForAws`, or where the path names AWS.
 */
export function standInsIn(text: string, path: readonly string[], isForAws: boolean): StandIn[] {
  const [key = "", keys] = [path.at(-1), path.join(".")];
  const isAwsKey =
    /aws|route_?53/i.test(key) || (!OTHER_VENDOR.test(keys) && (isForAws || /aws|route_?53/i.test(keys)));
  return patterns()
    .filter(({ position }) => position.key?.test(key) ?? /arn:|\.dkr\.|zone/.test(text))
    .filter(({ position }) => !position.key || position.of === "role" || isAwsKey)
    .flatMap(({ position: { of }, pattern }) =>
      [...text.matchAll(pattern)].map(({ index, 1: before = "", 2: found = "" }) => ({
        of,
        text: found,
        offset: index + before.length,
        isWellFormed: WELL_FORMED[of]?.test(found) ?? false,
      })),
    );
}
