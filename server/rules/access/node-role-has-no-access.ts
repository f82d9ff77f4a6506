import { AUTO_NODE_ACCESS } from "../../facts/iam/service-roles";
import { admitNodes } from "../../fixes/access/nodes";
import { accessGapOf } from "../../model/access/node-access";
import { isAssumable, nodeRoleUsesOf } from "../../model/identity/cluster-roles";
import { karpenterExample } from "../identity/examples";
import { isMentioned } from "../../model/pitfalls/match";
import { defineRule } from "../rule";

const withEntry = (isMade: boolean): string => `${karpenterExample({
  more: `

    create_access_entry           = ${isMade}
    node_iam_role_name            = "books-nodes"
    node_iam_role_use_name_prefix = false`,
})}
  #- nodes.yaml
  apiVersion: karpenter.k8s.aws/v1
  kind: EC2NodeClass
  metadata:
    name: main
  spec:
    role: books-nodes
    amiSelectorTerms:
      - alias: al2023@latest
    subnetSelectorTerms:
      - id: subnet-0f3a9c1e5b7d24680
    securityGroupSelectorTerms:
      - id: sg-0f3a9c1e5b7d24680
`;

export const nodeRoleHasNoAccess = defineRule({
  id: "node-role-has-no-access",
  severity: "warning",
  page: () => ({
    summary: "A node class or an Auto Scaling group starts nodes with a role that the cluster does not know.",
    why: `EKS admits the roles of managed node groups and of Auto Mode's built-in pools by itself. Any other node role needs an
      access entry of the type \`EC2_LINUX\`, or a mapping in \`aws-auth\`. For Auto Mode the type is \`EC2\`, with the access policy
      \`${AUTO_NODE_ACCESS}\`. The blueprints add-ons module makes Karpenter's node role and no entry for it.`,
    exceptions: `Silent when the files do not make the role, when an entry's or a mapping's role is not known, and when another root, a
      script or a manifest that is not read may admit it.`,
    symptoms: [
      { example: "Node not registered with cluster", pattern: /Node not registered with cluster/, cause: "usual" },
    ],
    outsideTheFiles:
      "Look for the role in `aws eks list-access-entries` and in `aws-auth`. The kubelet's log says `Unauthorized` if it is in neither.",
    examples: { bad: withEntry(false), good: withEntry(true) },
    references: ["https://docs.aws.amazon.com/eks/latest/userguide/creating-access-entries.html"],
  }),
  fixes: {
    "admit-node-role": {
      safety: "unsafe",
      description:
        "Adds the access entry, and for Auto Mode its policy, or gives an entry the right type, which replaces it.",
    },
  },

  *check(stack) {
    for (const use of nodeRoleUsesOf(stack)) {
      const { subject, field, role, cluster, kind } = use;
      if (kind === "group" || !role || !cluster || isAssumable(use) === false) continue;
      const gap = accessGapOf(use, role, cluster);
      // For a plain Auto Scaling group, aws-auth is often an output that the user applies with kubectl.
      if (!gap || (kind === "scaling group" && isMentioned({ stack, subject }, /aws-auth/))) continue;

      const cause =
        gap.kind === "type"
          ? `whose access entry has the type ${gap.type.string("STANDARD") ?? "…"}`
          : gap.kind === "no-policy"
            ? `whose access entry lacks ${AUTO_NODE_ACCESS}`
            : `which is in no access entry of ${cluster.label} and not in aws-auth`;
      yield {
        subject,
        at: field.place,
        message: `${subject.label} starts nodes with ${role.label}, ${cause}, so they never join.`,
        related: [{ at: gap.kind === "type" ? gap.type.keyPlace : role.place, message: "The role, or its entry." }],
        fixes: () => [
          {
            id: "admit-node-role",
            title: "Admit the node role",
            patch: admitNodes(cluster, role, gap, kind === "auto-class"),
          },
        ],
      };
    }
  },
});
