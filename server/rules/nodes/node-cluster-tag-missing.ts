import { addNestedBlock, block, referTo, template } from "../../fixes/write";
import { CLUSTER_TAG_PREFIX } from "../../model/network/tags";
import { hasClusterTag, scalingGroupsOf } from "../../model/nodes/scaling-groups";
import { defineRule } from "../rule";

const scalingGroup = (more: string): string => `
  resource "aws_eks_cluster" "books" {
    name     = "books"
    role_arn = var.role_arn

    vpc_config {
      subnet_ids = var.subnet_ids
    }
  }

  resource "aws_launch_template" "nodes" {
    image_id  = var.image_id
    user_data = base64encode("#!/bin/bash\\n/etc/eks/bootstrap.sh books")
  }

  resource "aws_autoscaling_group" "nodes" {
    min_size            = 1
    max_size            = 3
    vpc_zone_identifier = var.subnet_ids

    launch_template {
      id = aws_launch_template.nodes.id
    }${more}
  }
`;

export const nodeClusterTagMissing = defineRule({
  id: "node-cluster-tag-missing",
  severity: "info",
  page: () => ({
    summary: "An Auto Scaling group starts nodes without the tag that names their cluster.",
    why: `EKS tags the nodes of a managed group, and its guide asks you to tag a self-managed node \`kubernetes.io/cluster/NAME\`.
      AWS's current images join without the tag: they give the kubelet its instance id, by which the cloud provider finds the
      instance. It needs the tag to find a node by name, as it must when an image sets no provider id.`,
    exceptions:
      "Silent when a tag's key is unknown, and unless the group's image or user data shows that it starts nodes.",
    symptoms: [],
    examples: {
      bad: scalingGroup(""),
      good: scalingGroup(`

    tag {
      key                 = "kubernetes.io/cluster/books"
      value               = "owned"
      propagate_at_launch = true
    }`),
    },
    references: [
      "https://docs.aws.amazon.com/eks/latest/userguide/troubleshooting.html#worker-node-fail",
      "https://github.com/kubernetes/cloud-provider-aws/blob/master/pkg/providers/v1/instances_v2.go",
    ],
  }),
  fixes: { "tag-nodes": { safety: "safe", description: "Adds the tag, for the instances that start from then on." } },

  *check(stack) {
    for (const boot of scalingGroupsOf(stack).filter((each) => hasClusterTag(each) === false)) {
      const { subject, cluster } = boot;
      yield {
        subject,
        at: subject.place,
        message: `The instances of ${subject.label} lack the tag ${CLUSTER_TAG_PREFIX}${cluster?.name.string() ?? "NAME"}, which the EKS guide asks for on self-managed nodes.`,
        fixes() {
          const { declaration } = subject;
          const path = cluster?.pathOf("name");
          const name =
            declaration && cluster?.declaration && path && referTo(cluster.declaration, path, declaration.module);
          if (!name) return [];
          const tag = block("tag", [], {
            key: template(CLUSTER_TAG_PREFIX, name),
            value: "owned",
            propagate_at_launch: true,
          });
          return [
            {
              id: "tag-nodes",
              title: "Tag the nodes with their cluster",
              patch: addNestedBlock(declaration.body, tag),
            },
          ];
        },
      };
    }
  },
});
