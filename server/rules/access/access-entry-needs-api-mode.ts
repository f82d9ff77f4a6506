import { allowAccessEntries } from "../../fixes/access/entries";
import { authenticationModeOf } from "../../model/access/creator";
import { entryApiUsersOf } from "../../model/access/entries";
import { lockedOutClientOf } from "../../model/access/lockout";
import { clustersOf } from "../../model/clusters/clusters";
import { defineRule } from "../rule";

const cluster = (access: string): string => `
  resource "aws_eks_cluster" "main" {
    name     = "books"
    role_arn = var.role_arn${access}
  }

  resource "aws_eks_access_entry" "viewer" {
    cluster_name  = aws_eks_cluster.main.name
    principal_arn = var.viewer_arn
  }
`;

export const accessEntryNeedsApiMode = defineRule({
  id: "access-entry-needs-api-mode",
  severity: "error",
  page: () => ({
    summary: "The cluster is in the authentication mode `CONFIG_MAP`, which has no access entries.",
    why: `That is the mode of an \`aws_eks_cluster\` with no \`access_config\`, and of the EKS module before v20; there the finding
      is a warning, as the mode may have been changed by hand. From v20 the module cannot create a cluster in that mode at
      all, because it never makes the creator an administrator.`,
    exceptions: "Silent in the modes `API` and `API_AND_CONFIG_MAP`.",
    symptoms: [
      {
        example: "The cluster's authentication mode must be set to one of [API, API_AND_CONFIG_MAP]",
        pattern: /authentication mode must be set to one of/,
        cause: "sole",
      },
      {
        example: "bootstrapClusterCreatorAdminPermissions must be true",
        pattern: /bootstrapClusterCreatorAdminPermissions must be true/,
        cause: "sole",
      },
    ],
    outsideTheFiles: "Check the live cluster's `accessConfig` with `aws eks describe-cluster`.",
    examples: {
      bad: cluster(""),
      good: cluster(`

    access_config {
      authentication_mode = "API_AND_CONFIG_MAP"
    }`),
    },
    references: ["https://docs.aws.amazon.com/eks/latest/userguide/setting-up-access-entries.html"],
  }),
  fixes: {
    "enable-access-entries": {
      safety: "unsafe",
      description:
        "Sets the mode to `API_AND_CONFIG_MAP`, from which a cluster can never go back. Where Terraform would then have no access, it makes the creator an administrator too.",
    },
  },
  *check(stack) {
    for (const cluster of clustersOf(stack)) {
      const mode = authenticationModeOf(cluster);
      if (!mode.is("CONFIG_MAP")) continue;
      const [entry] = entryApiUsersOf(cluster);
      if (!entry && !cluster.call?.has("authentication_mode")) continue;
      yield {
        subject: cluster,
        at: mode.entry ? mode.place : (entry ?? cluster).place,
        severity: mode.entry ? "error" : "warning",
        message: `${cluster.label} is in the authentication mode CONFIG_MAP${mode.entry ? "" : " by default"}, ${entry ? `so creating ${entry.label} will fail` : "in which this release of the module cannot create it"}.`,
        related: [
          { at: cluster.place, message: "The cluster." },
          entry && { at: entry.place, message: "This needs access entries." },
        ],
        fixes: () => [
          {
            id: "enable-access-entries",
            title: `Use the mode API_AND_CONFIG_MAP${lockedOutClientOf(cluster) ? ", and make the creator an administrator" : ""}`,
            patch: allowAccessEntries(cluster),
          },
        ],
      };
    }
  },
});
