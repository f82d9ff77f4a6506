import { fromJson, stringValue, unknown } from "../../evaluate/build";
import type { Field } from "../../evaluate/field";
import { PartialList } from "../../evaluate/truth";
import { namedRule } from "../../facts/security-group-rules";
import type { PublishedCall } from "../terraform/published";

/** One ingress rule of a call of the security-group module. */
export interface ModuleRule {
  /** Holds `protocol`, `from_port` and `to_port`. */
  readonly ports: Field;
  /** Holds `source_security_group_id` or `self`, if the rule has either. */
  readonly own: Field;
  readonly cidrs: PartialList<Field>;
  readonly prefixLists: Field;
}

const RANGES = ["cidr_blocks", "ipv6_cidr_blocks"];
const KINDS = [...RANGES, "source_security_group_id", "prefix_list_ids", "self"];

export function moduleRulesOf(call: PublishedCall): PartialList<ModuleRule> {
  const listed = (name: string): PartialList<Field> =>
    PartialList.concat([name, `computed_${name}`].map((each) => call.argument(each).items()));
  const shared = (kind: string): Field => call.argument(`ingress_${kind}`);
  const byName = listed("ingress_rules").map((name) => ({
    ports: portsNamedBy(name, call),
    own: name,
    cidrs: PartialList.concat(RANGES.map((kind) => shared(kind).items())),
    prefixLists: shared("prefix_list_ids"),
  }));
  const spelledOut = KINDS.map((kind) =>
    listed(`ingress_with_${kind}`).map((own) => ({
      ports: own.get("from_port").isAbsent ? portsNamedBy(own.get("rule"), call) : own,
      own: kind === "self" && own.get("self").isAbsent ? own.holding(fromJson({ self: true })) : own,
      cidrs: RANGES.includes(kind) ? rangesIn(own.get(kind).or(shared(kind))) : new PartialList<Field>([]),
      prefixLists: own.get("prefix_list_ids").or(shared("prefix_list_ids")),
    })),
  );
  return PartialList.concat([byName, ...spelledOut]);
}

function portsNamedBy(name: Field, call: PublishedCall): Field {
  const rule = call.argument("rules").isAbsent ? namedRule(name.string() ?? "") : undefined;
  return name.holding(rule ? fromJson({ protocol: rule.protocol, from_port: rule.from, to_port: rule.to }) : unknown());
}

/** A rule's own ranges are one string, with commas between them. */
function rangesIn(field: Field): PartialList<Field> {
  if (field.isUnknown) return field.isSet ? new PartialList([field], false) : PartialList.unknown();
  const ranges = field.string()?.split(",") ?? [];
  return ranges.length > 1 ? new PartialList(ranges.map((range) => field.holding(stringValue(range)))) : field.items();
}
