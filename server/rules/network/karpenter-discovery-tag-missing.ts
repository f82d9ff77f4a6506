import { tagForSelector } from "../../fixes/network/karpenter-discovery";
import { karpenterSelectorsOf, narrowedTo } from "../../model/kubernetes/karpenter";
import { selectsAnything } from "../../model/network/karpenter-discovery";
import { defineRule } from "../rule";
import { clusterIn, PRIVATE_SUBNETS, vpcExample } from "./examples";

const nodeClass = (tags: string): string => `${vpcExample(PRIVATE_SUBNETS + tags)}${clusterIn("private")}
  #- node-class.yaml
  apiVersion: karpenter.k8s.aws/v1
  kind: EC2NodeClass
  metadata:
    name: general
  spec:
    role: books-nodes
    amiSelectorTerms:
      - alias: al2023@latest
    securityGroupSelectorTerms:
      - name: books-nodes
    subnetSelectorTerms:
      - tags:
          karpenter.sh/discovery: books
`;

export const karpenterDiscoveryTagMissing = defineRule({
  id: "karpenter-discovery-tag-missing",
  severity: "warning",
  page: () => ({
    summary: "A Karpenter node class selects subnets or security groups by a tag that none of them has.",
    why: "Karpenter starts no node until its node class has found both. The apply passes, and pods then stay pending.",
    exceptions: `Silent when any one term matches or goes by id, when the tag comes from \`tags\`, \`default_tags\` or an
      \`aws_ec2_tag\`, and when the cluster's VPC is not in the files. Suppress it if something else tags them.`,
    symptoms: [
      {
        example: "SubnetSelector did not match any Subnets",
        pattern: /(?<selects>Subnet|SecurityGroup)Selector did not match any/,
        cause: "sole",
      },
      {
        example: "no subnets matched selector",
        pattern: /no subnets matched|no (subnets|security groups) exist (given|in status)/,
        cause: "sole",
      },
    ],
    outsideTheFiles:
      "Compare the node class that is in the cluster with the tags that the subnets and groups really have.",
    examples: {
      bad: nodeClass(""),
      good: nodeClass(`

    private_subnet_tags = {
      "karpenter.sh/discovery" = "books"
    }`),
    },
    references: ["https://karpenter.sh/docs/concepts/nodeclasses/"],
  }),
  fixes: {
    "add-discovery-tag": {
      safety: "sometimes",
      description:
        "Adds the tag to the cluster's private subnets, or to its node security group. Unsafe where it replaces another value of that tag, on which something else may rely.",
    },
  },
  *check(stack) {
    for (const selector of karpenterSelectorsOf(stack)) {
      const { nodeClass, selects, terms } = selector;
      const tags = terms.items[0]?.entries().items ?? [];
      if (selectsAnything(selector) !== false) continue;
      const tag = tags.find((each) => selectsAnything(narrowedTo(selector, each)) === false) ?? tags[0];
      if (!tag) continue;
      const isId = /^(subnet|sg)-[\da-f]{8,}$/.test(tag.string() ?? "");
      const things = selects === "subnet" ? "subnet" : "security group";
      yield {
        subject: nodeClass,
        at: tag.keyPlace,
        message: `No ${things} has the tags that ${nodeClass.label} selects by, such as ${tag.name ?? ""}, so ${nodeClass.kind === "NodeClass" ? "Auto Mode" : "Karpenter"} will start no nodes.${isId ? " An id goes under id, in a term of its own." : ""}`,
        related: [
          nodeClass.cluster && { at: nodeClass.cluster.place, message: "The cluster whose network was searched." },
        ],
        about: { selects: [selects] },
        fixes: () => {
          if (isId) return [];
          const { patch, overwrites } = tagForSelector(selector);
          return [
            {
              id: "add-discovery-tag",
              title: `Tag the nodes' ${things}s with ${tag.name ?? ""}`,
              patch,
              safe: !overwrites,
            },
          ];
        },
      };
    }
  },
});
