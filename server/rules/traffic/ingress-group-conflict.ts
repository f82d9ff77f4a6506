import { SHARED_ANNOTATIONS } from "../../facts/traffic/ingress-groups";
import { applySetting } from "../../fixes/traffic/settings";
import { groupConflictsOf } from "../../model/traffic/groups";
import { settingOf } from "../../model/traffic/mismatches";
import { defineRule } from "../rule";
import { ingressExample } from "./examples";

const example = (scheme: string): string =>
  ingressExample("admin", { "group.name": "shop", scheme: "internal" }) +
  ingressExample("web", { "group.name": "shop", scheme });

const ERRORS = [...SHARED_ANNOTATIONS.map(({ error }) => error), "protocol"];

export const ingressGroupConflict = defineRule({
  id: "ingress-group-conflict",
  severity: "error",
  page: () => ({
    summary: "Ingresses of one group ask for different settings of the load balancer that they share.",
    why: `A group has one scheme, name, set of subnets and set of security groups, and one value for each tag and attribute. When two
  members disagree, the controller stops reconciling the whole group, so no member's changes arrive.`,
    exceptions: `Silent when a value is unknown or an \`IngressClassParams\` overrides it, for two forms of one Ingress, and for loose manifests
  in different folders, which may be alternatives.`,
    symptoms: [
      {
        example: "Failed build model due to conflicting scheme: map[internal:{} internet-facing:{}]",
        pattern: new RegExp(`conflicting (?<setting>${ERRORS.join("|")})\\b`),
        cause: "sole",
      },
    ],
    outsideTheFiles:
      "Any namespace can join a group. `kubectl get ingress -A -o yaml` shows every member's annotations.",
    examples: { bad: example("internet-facing"), good: example("internal") },
    references: [
      "https://kubernetes-sigs.github.io/aws-load-balancer-controller/latest/guide/ingress/annotations/#ingressgroup",
    ],
  }),
  fixes: {
    "agree-with-group": {
      safety: "unsafe",
      description: "Gives the Ingress the other member's value, which may change who can reach it.",
    },
  },
  check: (stack) =>
    groupConflictsOf(stack).map(({ group, ingress, field, other, otherField, about, error }) => ({
      subject: ingress,
      at: field.place,
      message: `${ingress.label} and ${other.label} share the group "${group}" and differ in ${about}, so the controller reconciles none of its Ingresses.`,
      related: [{ at: otherField.place, message: "The other value." }],
      about: { setting: [error] },
      fixes() {
        const theirs = otherField.string();
        const isWholeValue = about.startsWith('"') && theirs !== undefined;
        return isWholeValue ? [{ id: "agree-with-group", ...applySetting(settingOf(ingress, field, theirs)) }] : [];
      },
    })),
});
