import { INLINE_RULE_REFUSALS } from "../../facts/pitfalls/security-group-rules";
import { remove } from "../../fixes/write";
import { isAboutEks } from "../../model/clusters/presence";
import { contestedRulesOf, refusedRulesOf, repeatedRulesOf } from "../../model/network/rule-faults";
import { clusterExample } from "../examples";
import { faultOf, symptomsOf } from "../pitfalls";
import { defineRule } from "../rule";

const admitting = (port: number): string =>
  clusterExample(
    "",
    `

    node_security_group_additional_rules = {
      webhook = {
        from_port                     = ${port}
        to_port                       = ${port}
        source_cluster_security_group = true
      }
    }`,
  );

export const securityGroupRuleInvalid = defineRule({
  id: "security-group-rule-invalid",
  severity: "error",
  page: () => ({
    summary: "A security group rule is refused, repeats another, or is taken away again by its group.",
    why: `EC2 refuses a rule that a group already has, and from v19 the EKS module opens the usual webhook ports and all egress
      itself. A rule needs one kind of source. And a group with \`ingress\` blocks owns all of its ingress, so each apply removes
      what a separate rule added, and the next adds it back.`,
    exceptions:
      "Silent on what is unknown, on an entry that replaces the module's rule by its key, and on a group with `ignore_changes`.",
    symptoms: [
      {
        example:
          'InvalidPermission.Duplicate: the specified rule "peer: sg-06fa, TCP, from port: 9443, to port: 9443, ALLOW" already exists',
        pattern: /InvalidPermission\.(?<text>Duplicate)/,
        cause: "usual",
      },
      ...symptomsOf(INLINE_RULE_REFUSALS),
    ],
    outsideTheFiles:
      "A rule that is replaced by one with some of the same ranges clashes with itself. Remove it, apply, and add it again.",
    examples: { bad: admitting(9443), good: admitting(15017) },
    references: ["https://github.com/terraform-aws-modules/terraform-aws-eks/blob/master/docs/UPGRADE-19.0.md"],
  }),
  fixes: {
    "correct-rule": { safety: "unsafe", description: "Removes an entry that adds nothing, or corrects a value." },
  },

  *check(stack) {
    if (!isAboutEks(stack)) return;
    yield* refusedRulesOf(stack).map((match) => faultOf(match, "correct-rule"));
    for (const { rule, first, isRedundant } of repeatedRulesOf(stack)) {
      yield {
        subject: rule,
        at: rule.place,
        message: `EC2 will refuse ${rule.label}, as it repeats ${first}.`,
        about: { text: ["Duplicate"] },
        fixes: () =>
          isRedundant && rule.form === "entry"
            ? [{ id: "correct-rule", title: "Remove the rule", patch: remove(rule.own) }]
            : [],
      };
    }
    for (const rule of contestedRulesOf(stack)) {
      const { group, direction = "" } = rule;
      yield {
        subject: rule,
        at: rule.place,
        severity: "warning",
        message: `${group?.label ?? ""} has ${direction} blocks of its own, so every other apply will remove the rule of ${rule.label}.`,
        related: [
          group && { at: group.place, message: "Move its blocks into separate rules, or this rule into a block." },
        ],
        about: { text: [] },
      };
    }
  },
});
