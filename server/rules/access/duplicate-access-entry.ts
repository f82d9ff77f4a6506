import { dropCreatorEntry } from "../../fixes/access/entries";
import { authenticationModeOf, creatorAccessOf, isCaller } from "../../model/access/creator";
import { accessEntriesOf } from "../../model/access/entries";
import { managedGroupWith, nodeEntriesOf, type NodeEntry } from "../../model/access/node-entries";
import { clustersOf } from "../../model/clusters/clusters";
import type { Subject } from "../../model/stack";
import { eksExample } from "../examples";
import { defineRule, type Fault } from "../rule";

const withCaller = (creatorIsAdmin: boolean): string => `
  data "aws_caller_identity" "me" {}
${eksExample(
  21,
  `
    enable_cluster_creator_admin_permissions = ${creatorIsAdmin}

    access_entries = {
      me = {
        principal_arn = data.aws_caller_identity.me.arn

        policy_associations = {
          admin = {
            policy_arn   = "arn:aws:eks::aws:cluster-access-policy/AmazonEKSClusterAdminPolicy"
            access_scope = { type = "cluster" }
          }
        }
      }
    }`,
)}`;

export const duplicateAccessEntry = defineRule({
  id: "duplicate-access-entry",
  severity: "error",
  page: () => ({
    summary: "Two access entries of one cluster have the same principal.",
    why: `A principal can have one entry. The second often comes unseen: from \`enable_cluster_creator_admin_permissions\`, from
      self-managed groups that share a role, or from Karpenter's submodule when it is given a node group's role.`,
    exceptions: "Silent for an ARN that merely might be the caller's.",
    symptoms: [
      {
        example: "ResourceInUseException: The specified access entry resource is already in use on this cluster",
        pattern: /access entry resource is already in use/i,
        cause: "sole",
      },
    ],
    outsideTheFiles:
      "Look for the principal in `aws eks list-access-entries`. It may be the creator, or an entry made by hand that needs importing.",
    examples: { bad: withCaller(true), good: withCaller(false) },
    references: ["https://docs.aws.amazon.com/eks/latest/userguide/creating-access-entries.html"],
  }),
  fixes: {
    "drop-creator-entry": {
      safety: "unsafe",
      description:
        "Turns the creator's own entry off. It is offered only when the written entry is an administrator too.",
    },
  },
  *check(stack) {
    for (const cluster of clustersOf(stack)) {
      if (authenticationModeOf(cluster).is("CONFIG_MAP") !== false) continue;
      const written = accessEntriesOf(cluster).items.filter(({ declaration }) => declaration?.isCertain !== false);
      const access = creatorAccessOf(cluster);
      for (const entry of written.filter(({ principal }) => access.bool(false) && isCaller(principal, cluster))) {
        const creator = { label: "the entry for the cluster's creator", place: access.keyPlace };
        yield {
          ...clash(entry, creator),
          fixes: () => [
            {
              id: "drop-creator-entry",
              title: "Turn the creator's entry off",
              patch: entry.isAdmin ? dropCreatorEntry(cluster) : undefined,
            },
          ],
        };
      }
      const ofNodes = nodeEntriesOf(cluster);
      const all = [...written, ...ofNodes];
      for (const [index, entry] of all.entries()) {
        const { value } = entry.principal;
        const earlier = all.slice(0, index).find(({ principal }) => value && principal.is(value));
        const rival = earlier ?? (ofNodes.includes(entry) ? managedGroupWith(entry.principal, cluster) : undefined);
        if (rival) yield clash(entry, rival);
      }
    }
  },
});

function clash(entry: NodeEntry, rival: Subject): Fault<never> {
  return {
    subject: entry,
    at: entry.principal.keyPlace,
    message: `${entry.label} and ${rival.label} have the same principal, so creating the second access entry will fail.`,
    related: [{ at: rival.place, message: "The other entry comes from here." }],
  };
}
