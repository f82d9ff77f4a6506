/** The rows of the `plan-*` tables, which docs/facts.md describes. */

/** An input, or a part of one: `vpc_id`, `node_group_defaults.ami_id`, or `node_groups.*.ami_id` for each entry of a map. */
export type Setting = string;

/** `given` is a string or a collection that is not empty. `unset` is also the default, written out. */
export type State = "unset" | "given" | "true" | "false";

/** The states in which each setting leaves a row true, with `|` between them. A `*` is the same entry throughout a row. */
export type Conditions = Readonly<Record<Setting, string>>;

/** From the least that a plan can know of an unknown value to the most. */
export const KNOWLEDGE = ["nothing", "not null", "bounds", "shape"] as const;
export type Knowledge = (typeof KNOWLEDGE)[number];

/** A `count` or `for_each` that fails the first plan, while the conditions hold. */
export interface CountRow {
  /** The most that the plan can know of the unknown value, with the count still unknown. */
  readonly upTo?: Knowledge;
  readonly when: Conditions;
}

/** What must be unknown for it to fail: a setting, one of its items, or a data source that `depends_on` holds back. */
export type CountTopic = "counts on values" | "counts on items" | "counts on data sources";
export const COUNT_TOPICS: readonly CountTopic[] = ["counts on values", "counts on items", "counts on data sources"];

/** An output that only an apply gives. `NAME.0` is the first item of a list, and `NAME.*.PART` a part of each entry of a map. */
export interface OutputRow {
  readonly knows: Knowledge;
  readonly type: "string" | "number" | "bool" | "other";
  /** The input that has the keys of that map. */
  readonly keysFrom?: string;
  readonly when: Conditions;
}
