import { assign, referTo } from "../../fixes/write";
import { accountLabel } from "../../model/identity/accounts";
import { refusedAssociationsOf } from "../../model/identity/pod-identity";
import { defineRule } from "../rule";

const associating = (account: string): string => `
  resource "aws_eks_pod_identity_association" "catalogue" {
    cluster_name    = var.cluster_name
    namespace       = "books"
    service_account = "${account}"
    role_arn        = var.role_arn
  }
`;

export const podIdentityAssociationInvalid = defineRule({
  id: "pod-identity-association-invalid",
  severity: "error",
  page: () => ({
    summary: "EKS will refuse a Pod Identity association.",
    why: `An association is for one service account, by its exact name, and an account has one association. A module or an add-on may
      make one already, as Karpenter's submodule does. The role is given by its ARN.`,
    exceptions: "Two associations count as the same only on a cluster that is in the files.",
    symptoms: [
      {
        example: "ResourceInUseException: Association already exists: a-0a1b2c3d",
        pattern: /Association already exists/,
        cause: "sole",
      },
    ],
    outsideTheFiles:
      "`aws eks list-pod-identity-associations` shows one that was made by hand or by an earlier run. Import it or delete it.",
    examples: { bad: associating("catalogue-*"), good: associating("catalogue") },
    references: ["https://docs.aws.amazon.com/eks/latest/APIReference/API_CreatePodIdentityAssociation.html"],
  }),
  fixes: { "use-role-arn": { safety: "unsafe", description: "Refers to the role's ARN. The pods then get the role." } },

  *check(stack) {
    for (const { association, wildcard, roleName, first } of refusedAssociationsOf(stack)) {
      const { label, role, declaration } = association;
      const reason = first
        ? `${first.label} makes one for ${accountLabel(association)} too`
        : wildcard
          ? "it takes no wildcard"
          : "role_arn holds the role's name";
      yield {
        subject: association,
        at: (wildcard ?? roleName)?.keyPlace ?? association.place,
        message: `EKS refuses the association of ${label}, because ${reason}.`,
        related: [first && { at: first.place, message: "The other association." }],
        fixes() {
          const arn =
            roleName &&
            declaration &&
            role?.declaration &&
            role.attributes &&
            referTo(role.declaration, role.attributes.arn, declaration.module);
          return arn && [{ id: "use-role-arn", title: "Refer to the role's ARN", patch: assign(roleName, arn) }];
        },
      };
    }
  },
});
