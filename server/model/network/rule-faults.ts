import { groupBy } from "../../common/collections";
import type { Field } from "../../evaluate/field";
import { PartialList } from "../../evaluate/truth";
import type { Pitfall } from "../../facts/pitfalls/pitfall";
import {
  DESCRIPTION,
  INLINE_RULE_REFUSALS,
  moduleRuleRefusals,
  OWN_RULES,
  RULE_REFUSALS,
  VPC_RULE_REFUSALS,
} from "../../facts/pitfalls/security-group-rules";
import { atLeast } from "../../facts/version";
import { type Match, matchesOf } from "../pitfalls/match";
import { cached, type Stack, type Subject, subjectOf } from "../stack";
import { resourcesOf } from "../terraform/declarations";
import { ignoredBy } from "../terraform/lifecycle";
import { allSecurityGroupsOf, groupsNamedBy, type SecurityGroup } from "./security-groups";

/** A rule as the user wrote it, in either direction. */
export interface WrittenRule extends Subject {
  readonly form: "inline" | "resource" | "entry";
  readonly own: Field;
  readonly group?: SecurityGroup;
  readonly direction?: string;
  readonly rows: readonly Pitfall[];
}

const FLAGS = { node: "source_cluster_security_group", cluster: "source_node_security_group" } as const;
const ENTRY_REFUSALS = { node: moduleRuleRefusals(FLAGS.node), cluster: moduleRuleRefusals(FLAGS.cluster) };

export const writtenRulesOf = cached((stack: Stack): WrittenRule[] => {
  const resources = (type: string, rows: readonly Pitfall[], direction?: string): WrittenRule[] =>
    resourcesOf(stack, type).items.map((resource) => {
      const { body } = resource;
      const groups = groupsNamedBy(stack, body.get("security_group_id"));
      const group = groups.isComplete && groups.items.length === 1 ? groups.items[0] : undefined;
      return {
        ...subjectOf(resource),
        form: "resource",
        own: body,
        group,
        rows,
        direction: direction ?? body.get("type").string(),
      };
    });
  return [
    ...allSecurityGroupsOf(stack).items.flatMap(rulesWithin),
    ...resources("aws_security_group_rule", RULE_REFUSALS),
    ...resources("aws_vpc_security_group_ingress_rule", VPC_RULE_REFUSALS, "ingress"),
    ...resources("aws_vpc_security_group_egress_rule", VPC_RULE_REFUSALS, "egress"),
  ];
});

function rulesWithin(group: SecurityGroup): WrittenRule[] {
  const { origin, declaration, label, rules } = group;
  if (origin === "resource" && declaration) {
    return ["ingress", "egress"].flatMap((direction) =>
      declaration.body
        .get(direction)
        .items()
        .items.map((own): WrittenRule => ({
          label: `an ${direction} rule of ${label}`,
          place: own.keyPlace,
          declaration,
          form: "inline",
          own,
          group,
          direction,
          rows: INLINE_RULE_REFUSALS,
        })),
    );
  }
  if ((origin !== "node" && origin !== "cluster") || !rules) return [];
  return rules.entries().items.map((own) => ({
    label: `rule "${own.name ?? "…"}" of ${group.cluster?.label ?? label}`,
    place: own.keyPlace,
    declaration,
    form: "entry",
    own,
    group,
    direction: own.get("type").string("ingress"),
    rows: ENTRY_REFUSALS[origin],
  }));
}

export function refusedRulesOf(stack: Stack): Match[] {
  const ofGroups = resourcesOf(stack, "aws_security_group").items.flatMap((group) =>
    matchesOf({ stack, subject: subjectOf(group), setting: (name) => group.body.get(name) }, [DESCRIPTION]),
  );
  const ofRules = writtenRulesOf(stack).flatMap((rule) => {
    const version = rule.form === "entry" ? rule.group?.cluster?.call?.release?.version : undefined;
    return matchesOf({ stack, subject: rule, version, setting: (name) => rule.own.get(name) }, rule.rows);
  });
  return [...ofGroups, ...ofRules];
}

/** A rule that EC2 already has when Terraform comes to it. */
export interface RepeatedRule {
  readonly rule: WrittenRule;
  /** What else makes it, in words. */
  readonly first: string;
  /** The rule that EC2 already has admits all that this one does. */
  readonly isRedundant: boolean;
}

export function repeatedRulesOf(stack: Stack): RepeatedRule[] {
  const rules = writtenRulesOf(stack).filter(({ form, declaration }) => form !== "inline" && declaration?.isCertain);
  return [...groupBy(rules, ({ group }) => group)].flatMap(([group, own]) => {
    const makers = group?.declaration?.isCertain ? givenRulesOf(group) : undefined;
    if (!makers) return [];
    return own.flatMap((rule) => {
      const permissions = permissionsOf(rule);
      const [first] = permissions.flatMap((permission) => makers.get(permission ?? "") ?? []);
      const isRedundant = permissions.every((permission) => makers.has(permission ?? ""));
      for (const permission of permissions)
        if (permission && !makers.has(permission)) makers.set(permission, rule.label);
      return first === undefined ? [] : { rule, first, isRedundant };
    });
  });
}

/** The permissions that EKS or its module gives a group unasked, and what to call their maker. */
function givenRulesOf({ origin, cluster, rules }: SecurityGroup): Map<string, string> {
  const call = cluster?.call;
  const version = call?.release?.version;
  if (!call || version === undefined) return new Map();
  const made = OWN_RULES.filter(
    ({ key, group, since, before, isRecommended }) =>
      group === origin &&
      atLeast(version, since) &&
      !(before && atLeast(version, before)) &&
      rules?.get(key).isAbsent &&
      (!isRecommended || call.setting("node_security_group_enable_recommended_rules").bool(true)),
  );
  return new Map(made.map(({ key, rule }) => [rule, `the module's own rule ${key}`]));
}

/** One for each peer, in the form of `OwnRule.rule`. What is not wholly known has none. */
function permissionsOf({ own, group, direction }: WrittenRule): (string | undefined)[] {
  const protocol = own.get("protocol").or(own.get("ip_protocol")).string("tcp")?.toLowerCase();
  const [from, to] = [own.get("from_port").number(), own.get("to_port").number()];
  const isAll = protocol === "-1" || protocol === "all";
  if (!group || !direction || !protocol || (!isAll && (from === undefined || to === undefined))) return [undefined];
  const nameOf = (peer: SecurityGroup): string =>
    peer.cluster && peer.cluster === group.cluster ? peer.origin : peer.label;
  const source = own.get("source_security_group_id").or(own.get("referenced_security_group_id"));
  const ranges = ["cidr_blocks", "ipv6_cidr_blocks", "cidr_ipv4", "cidr_ipv6", "prefix_list_ids"].map((key) =>
    own.get(key).strings(),
  );
  const peers = PartialList.concat([
    ...ranges,
    groupsNamedBy(group.stack, source).map((peer) => (peer.declaration?.isCertain ? nameOf(peer) : undefined)),
    new PartialList(own.get("self").bool(false) ? [nameOf(group)] : []),
    new PartialList(group.origin === "node" && own.get(FLAGS.node).bool(false) ? ["cluster"] : []),
    new PartialList(group.origin === "cluster" && own.get(FLAGS.cluster).bool(false) ? ["node"] : []),
  ]);
  const traffic = `${direction} ${isAll ? "all" : `${protocol} ${from ?? ""}-${to ?? ""}`}`;
  return [...peers.items.map((peer) => `${traffic} ${peer}`), ...(peers.isComplete ? [] : [undefined])];
}

/** For each group and direction, the first separate rule that the group's own blocks take away again. */
export function contestedRulesOf(stack: Stack): WrittenRule[] {
  return [...groupBy(writtenRulesOf(stack), ({ group }) => group)].flatMap(([group, rules]) => {
    const declaration = group?.origin === "resource" ? group.declaration : undefined;
    if (!declaration || ignoredBy(declaration.module, declaration.layers[0]).length > 0) return [];
    return [...groupBy(rules, ({ direction }) => direction).values()].flatMap((alike) =>
      alike[0].form === "inline"
        ? (alike.find((rule) => rule.form === "resource" && rule.declaration?.isCertain) ?? [])
        : [],
    );
  });
}
