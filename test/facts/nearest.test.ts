import { expect, it } from "vitest";
import { nearestName } from "../../server/facts/nearest";

it.each([
  ["vpcID", ["vpcId", "vpcTags"], "vpcId"],
  ["cluster_name", ["clusterName", "cluster"], "clusterName"],
  ["instance_type", ["instance_types", "capacity_type"], "instance_types"],
  ["nmae", ["name", "create"], "name"],
  ["webhookPort", ["webhookBindPort", "webhookTLS"], "webhookBindPort"],
  ["desired_capacity", ["desired_size", "max_size"], "desired_size"],
  ["mix_size", ["min_size", "max_size"], undefined],
  ["aws", ["env", "rbac"], undefined],
  ["region", ["registry", "policy"], undefined],
  ["name", ["name", "names"], undefined],
  ["", ["name"], undefined],
])("%j among %j is %s", (name, candidates, nearest) => {
  expect(nearestName(name, candidates)).toBe(nearest);
});
