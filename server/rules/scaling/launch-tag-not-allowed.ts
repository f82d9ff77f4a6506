import { AUTO_MODE_TAGS } from "../../fixes/clusters/auto-mode";
import { attachRights } from "../../fixes/identity/grant";
import { assign, correct } from "../../fixes/write";
import { clustersOf } from "../../model/clusters/clusters";
import { installsOf } from "../../model/installs/installs";
import {
  type ForbiddenTags,
  forbiddenTagsOf,
  type MissingLaunchTag,
  missingLaunchTagsOf,
  type PolicyMismatch,
  policyMismatchOf,
} from "../../model/karpenter/launch-tags";
import { defineRule, type Fault } from "../rule";
import { autoModeExample } from "./examples";

type FixId = "add-launch-tag" | "allow-custom-tags" | "use-v1-policy";

export const launchTagNotAllowed = defineRule({
  id: "launch-tag-not-allowed",
  severity: "warning",
  page: () => ({
    summary: "A node class's tags are not those with which its controller's policy lets it start instances.",
    why: `The Karpenter policy of the iam module, and of the EKS module's v19, allows \`RunInstances\` only with a launch template
      that has the discovery tag, which the node class must set. That of v20 allows the tags of Karpenter 1.0 only with
      \`enable_v1_permissions\`, and only those with its \`cluster_name\`. Auto Mode is the reverse: AWS's policy allows only tags of its
      own, so a \`NodeClass\` with \`tags\` needs one more on the cluster's role. EC2 answers \`UnauthorizedOperation\`, and names no action.`,
    exceptions: "Silent when the role has another policy that may allow the launch.",
    symptoms: [
      {
        example: "with fleet error(s), UnauthorizedOperation: You are not authorized to perform this operation",
        pattern: /with fleet error\(s\), UnauthorizedOperation/,
        cause: "usual",
      },
      {
        example: "Error getting launch template configs",
        pattern: /Error getting launch template configs/,
        cause: "usual",
      },
      {
        example:
          "tagging nodeclaim, tagging instance, UnauthorizedOperation: You are not authorized to perform this operation",
        pattern: /tagging nodeclaim, tagging instance, .{0,200}UnauthorizedOperation/,
        cause: "usual",
      },
    ],
    outsideTheFiles: "`aws sts decode-authorization-message` shows the action and the condition that failed.",
    examples: { bad: autoModeExample("\n\n    enable_auto_mode_custom_tags = false"), good: autoModeExample("") },
    references: ["https://karpenter.sh/docs/reference/cloudformation/"],
  }),
  fixes: {
    "add-launch-tag": { safety: "unsafe", description: "Tags the class's instances with the cluster's name." },
    "use-v1-policy": {
      safety: "unsafe",
      description: "Switches the module to its policy for Karpenter 1.0 and later.",
    },
    "allow-custom-tags": {
      safety: "unsafe",
      description: "Lets the cluster's role start instances with any tags beside its own.",
    },
  },

  check: (stack) => [
    ...installsOf(stack, "karpenter").items.flatMap(missingLaunchTagsOf).map(untagged),
    ...installsOf(stack, "karpenter")
      .items.flatMap((install) => policyMismatchOf(install) ?? [])
      .map(mismatched),
    ...clustersOf(stack).flatMap(forbiddenTagsOf).map(forbidden),
  ],
});

function untagged({ object, call, key, tag }: MissingLaunchTag): Fault<FixId> {
  const name = object.cluster?.name.string();
  return {
    subject: object,
    at: tag.parent?.isAbsent ? object.place : tag.keyPlace,
    message: `${call.label} lets Karpenter start only instances tagged ${key}, and ${object.label} sets no such tag, so each launch will be denied.`,
    related: [{ at: call.place, message: "This makes the policy." }],
    fixes: () => (name ? [{ id: "add-launch-tag", title: `Add the tag ${key}`, patch: assign(tag, name) }] : []),
  };
}

function mismatched({ kind, call, field }: PolicyMismatch): Fault<FixId> {
  const at = field.isAbsent ? call.place : field.place;
  if (kind === "other cluster") {
    const message = `${call.label} lets Karpenter start only instances tagged with its cluster_name, which is not the clusterName that Karpenter is given, so each launch will be denied.`;
    return { subject: call, at, message };
  }
  const hasFlag = call.has("enable_v1_permissions");
  return {
    subject: call,
    at,
    message: `${call.label} makes the policy of Karpenter before 1.0, so this release will be denied ec2:CreateTags on each new node. Set enable_v1_permissions${hasFlag ? "" : ", which came with 20.24"}.`,
    fixes: () =>
      hasFlag ? [{ id: "use-v1-policy", title: "Set enable_v1_permissions", patch: correct(field, true) }] : [],
  };
}

function forbidden({ object, tags, role, flag }: ForbiddenTags): Fault<FixId> {
  return {
    subject: object,
    at: tags.keyPlace,
    message: `${object.label} sets tags of its own, which no policy of ${role?.label ?? "the cluster's role"} allows, so Auto Mode will start no node from it.`,
    related: [role && { at: role.place, message: "The cluster's role." }],
    fixes: () => [
      {
        id: "allow-custom-tags",
        title: "Allow custom tags",
        patch: role ? attachRights(role, AUTO_MODE_TAGS) : flag && correct(flag, true),
      },
    ],
  };
}
