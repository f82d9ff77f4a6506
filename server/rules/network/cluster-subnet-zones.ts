import { clustersOf } from "../../model/clusters/clusters";
import { settingsOf } from "../../model/clusters/settings";
import { subnetsNamedBy } from "../../model/network/subnets";
import { isOneSubnetId, shareOneZone } from "../../model/network/zones";
import { defineRule } from "../rule";
import { clusterIn, PRIVATE_SUBNETS, vpcExample } from "./examples";

const ZONE_IDS_WITHOUT_EKS = ["use1-az3", "usw1-az2", "cac1-az3"];

/** Names map to ids account by account, and this one is use1-az3 in most. */
const SUSPECT_ZONE = "us-east-1e";

const network = (zones: string): string => vpcExample(PRIVATE_SUBNETS, zones) + clusterIn("private");

export const clusterSubnetZones = defineRule({
  id: "cluster-subnet-zones",
  severity: "error",
  page: () => ({
    summary: "The control plane's subnets lie in a single zone, or in one that EKS does not serve.",
    why: `EKS needs subnets in two zones for its control plane, and none of them in \`use1-az3\`, \`usw1-az2\` or \`cac1-az3\`. Zone
      names differ from account to account, so \`us-east-1e\` gives only an info. There is no fix, as new subnets need ranges.`,
    exceptions:
      "Silent for node groups, which may keep to one zone, when the zones come from a data source, and for copies of a made-up id.",
    symptoms: [
      {
        example: "Subnets specified must be in at least two different AZs",
        pattern: /must be in at least two different AZs/,
        cause: "sole",
      },
      {
        example: "UnsupportedAvailabilityZoneException: Cannot create cluster",
        pattern: /UnsupportedAvailabilityZoneException/,
        cause: "sole",
      },
    ],
    outsideTheFiles: "Check the zone id of each subnet that the cluster is given, with `aws ec2 describe-subnets`.",
    examples: { bad: network('"eu-north-1a"'), good: network('"eu-north-1a", "eu-north-1b"') },
    references: ["https://docs.aws.amazon.com/eks/latest/userguide/network-reqs.html"],
  }),
  fixes: {},
  *check(stack) {
    for (const cluster of clustersOf(stack)) {
      // A local cluster on an Outpost has a single zone by nature.
      if (settingsOf(cluster).outpost?.isAbsent === false) continue;
      const subnets = subnetsNamedBy(stack, cluster.subnetIds);
      if ((subnets.isComplete && shareOneZone(subnets.items)) || isOneSubnetId(cluster.subnetIds)) {
        yield {
          subject: cluster,
          at: cluster.subnetIds.keyPlace,
          message: `The subnets of ${cluster.label} all lie in one availability zone, so EKS will refuse to create it.`,
          related: subnets.items.slice(0, 1).map(({ zone }) => ({ at: zone.place, message: "The only zone." })),
        };
      }
      for (const { zone } of subnets) {
        const name = zone.string() ?? "";
        if (name !== SUSPECT_ZONE && !ZONE_IDS_WITHOUT_EKS.includes(name)) continue;
        const isCertain = name !== SUSPECT_ZONE;
        yield {
          subject: cluster,
          at: zone.place,
          severity: isCertain ? "error" : "info",
          message: `EKS runs no control plane in ${name}${isCertain ? "" : " in most accounts"}, where ${cluster.label} has a subnet.`,
          related: [{ at: cluster.subnetIds.keyPlace, message: "The control plane's subnets." }],
        };
      }
    }
  },
});
