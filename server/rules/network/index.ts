import type { Rule } from "../rule";
import { apiRuleTooWide } from "./api-rule-too-wide";
import { clusterSubnetZones } from "./cluster-subnet-zones";
import { duplicateClusterSgTag } from "./duplicate-cluster-sg-tag";
import { karpenterDiscoveryTagMissing } from "./karpenter-discovery-tag-missing";
import { nodesHaveNoEgress } from "./nodes-have-no-egress";
import { privateEndpointUnreachable } from "./private-endpoint-unreachable";
import { publicNodesNoPublicIp } from "./public-nodes-no-public-ip";
import { subnetMissingElbTag } from "./subnet-missing-elb-tag";
import { webhookPortBlocked } from "./webhook-port-blocked";

export const NETWORK_RULES: readonly Rule[] = [
  apiRuleTooWide,
  clusterSubnetZones,
  duplicateClusterSgTag,
  karpenterDiscoveryTagMissing,
  nodesHaveNoEgress,
  privateEndpointUnreachable,
  publicNodesNoPublicIp,
  subnetMissingElbTag,
  webhookPortBlocked,
];
