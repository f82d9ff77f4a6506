import { DESCRIBE_ROUTE_TABLES } from "../../facts/policies";
import { shareSubnetsWith, tagSubnets } from "../../fixes/network/subnets";
import { type Cluster, clustersOf } from "../../model/clusters/clusters";
import { makesOwnVpc } from "../../model/eksctl/cluster";
import { type DiscoveryGap, discoveryGapsOf } from "../../model/network/discovery";
import { familiesOf, subnetTag, vpcOf } from "../../model/network/subnets";
import { CLUSTER_TAG_PREFIX } from "../../model/network/tags";
import { defineRule } from "../rule";
import { clusterIn, PUBLIC_SUBNETS, vpcExample } from "./examples";

const network = (tags: string): string => vpcExample(PUBLIC_SUBNETS + tags) + clusterIn("public");

export const subnetMissingElbTag = defineRule({
  id: "subnet-missing-elb-tag",
  severity: "warning",
  page: () => ({
    summary: "The cluster's subnets lack the tag by which the load balancer controller finds them.",
    why: `An internet-facing load balancer goes into subnets tagged \`kubernetes.io/role/elb\`, and an internal one, which is the
      default, into those tagged \`kubernetes.io/role/internal-elb\`. The value must be \`1\` or empty: \`true\` does not match.
      An ALB needs them in two zones, and a subnet that is tagged only for other clusters is skipped.
      Auto Mode needs the tags too. From controller 2.13, route tables decide when no subnet has the tag, if its role may
      read them. The finding is then an info, as it is when no controller is in the files or nothing asks for that scheme.`,
    exceptions: `Silent when the tag comes from \`tags\`, a per-zone map, \`default_tags\` or an \`aws_ec2_tag\`, for a VPC that no
      cluster uses, and when every load balancer in the files names its subnets.`,
    symptoms: [
      {
        example:
          "couldn't auto-discover subnets: unable to resolve at least one subnet (0 match VPC and tags: [kubernetes.io/role/elb])",
        pattern: /unable to resolve at least one subnet(?:.{0,80}\[(?<tag>kubernetes\.io\/role\/[\w-]+)\])?/,
        cause: "sole",
      },
      {
        example: "failed to list subnets by reachability",
        pattern: /failed to list subnets by reachability/,
        cause: "usual",
      },
      {
        example: "subnets count less than minimal required count: 1 < 2",
        pattern: /subnets count less than minimal required/,
        cause: "usual",
      },
      {
        example: "couldn't auto-discover subnets",
        pattern: /couldn't auto-discover subnets|unable to discover at least one subnet/,
        cause: "usual",
      },
      {
        example: "could not find any suitable subnets for creating the ELB",
        pattern: /could not find any suitable subnets/,
        cause: "usual",
      },
    ],
    outsideTheFiles: `Check the tags that the subnets really have, that none is tagged only for other clusters, and that each has at
      least eight free addresses.`,
    examples: {
      bad: network(""),
      good: network(`

    public_subnet_tags = {
      "kubernetes.io/role/elb" = "1"
    }`),
    },
    references: ["https://kubernetes-sigs.github.io/aws-load-balancer-controller/latest/deploy/subnet_discovery/"],
  }),
  fixes: {
    "add-elb-tag": {
      safety: "safe",
      description: "Adds or corrects the tag. A map that others share is wrapped in `merge()`.",
    },
  },
  *check(stack) {
    for (const cluster of clustersOf(stack)) {
      if (!vpcOf(cluster) && !makesOwnVpc(cluster)) {
        const message = `The VPC of ${cluster.label} is not in the files, so the tags, routes and zones of its subnets are not checked. Take it from a root in this repository, by a reference or through remote state, to have them checked.`;
        yield { unchecked: cluster.vpcId.or(cluster.subnetIds).keyPlace, message };
      }
      for (const gap of discoveryGapsOf(cluster)) {
        const { role, untagged, controller, loadBalancer } = gap;
        const isShared = gap.breaks === "other-cluster";
        const tag = isShared ? `${CLUSTER_TAG_PREFIX}${cluster.name.string() ?? ""}` : role.tag;
        const [first] = untagged;
        const wrong = subnetTag(first, tag);
        yield {
          subject: cluster,
          at: wrong?.place ?? first.tags.keyPlace,
          severity: gap.breaks ? "warning" : "info",
          message: `${familiesOf(untagged)} ${wrong ? "must have" : "lacks"} the tag ${tag}${wrong ? ' set to "1"' : ""}${consequence(gap, cluster)}.`,
          related: [
            controller && { at: controller.place, message: "The controller that looks for the tag." },
            loadBalancer && {
              at: loadBalancer.object.place,
              message: `This asks for an ${role.scheme} load balancer.`,
            },
          ],
          about: { tag: [role.tag] },
          fixes: () => [
            {
              id: "add-elb-tag",
              title: `Tag the subnets with ${tag}`,
              patch: isShared ? shareSubnetsWith(cluster, untagged) : tagSubnets(untagged, role.tag, () => "1"),
            },
          ],
        };
      }
    }
  },
});

function consequence({ role, breaks, controller, loadBalancer }: DiscoveryGap, cluster: Cluster): string {
  const wanted = `an ${role.scheme} load balancer${loadBalancer ? ` for ${loadBalancer.object.label}` : ""}`;
  if (breaks === "one-zone") return `, which leaves one tagged zone, and ${wanted} needs two`;
  if (breaks === "other-cluster")
    return ` and has that of another cluster, so the controller will skip it for ${wanted}`;
  const finder = controller ? `controller ${controller.appVersion ?? ""}` : "Auto Mode";
  if (breaks === "no-route-tables")
    return `, and the role of ${finder} lacks ${DESCRIBE_ROUTE_TABLES} to go by routes instead, so it will find no subnet for ${wanted}`;
  if (breaks) return `, so ${finder} will find no subnet for ${wanted}`;
  return `, by which a controller in ${cluster.label} would choose the subnets of ${wanted}`;
}
