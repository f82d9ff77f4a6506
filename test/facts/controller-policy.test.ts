import { expect, it } from "vitest";
import { controllerActionsGrantedBy, controllerNeeds } from "../../server/facts/controller-policy";
import { moduleRelease, releasesOf } from "../../server/facts/modules";

it.each([
  ["elasticloadbalancing:DescribeTrustStores", "2.7.0", "5.34.0"],
  ["elasticloadbalancing:DescribeListenerAttributes", "2.9.0", "5.46.0"],
  ["ec2:GetSecurityGroupsForVpc", "2.10.0", "5.48.0"],
  ["elasticloadbalancing:DescribeCapacityReservation", "2.11.0", "5.50.0"],
  ["elasticloadbalancing:SetRulePriorities", "2.12.0", "5.54.0"],
  ["ec2:DescribeRouteTables", "2.13.0", "5.56.0"],
])("%s came in controller %s and iam %s", (action, controller, iam) => {
  const grants = (version) => {
    const release = moduleRelease("iam", "iam-role-for-service-accounts-eks", version);
    return release && controllerActionsGrantedBy(release)?.has(action);
  };
  const minors = Array.from({ length: 14 }, (_, minor) => `2.${minor}.0`);
  const needs = (version) => controllerNeeds(version, action);
  expect([minors.find(needs), releasesOf("iam").find(grants)]).toEqual([controller, iam]);
});

it("has the pod-identity module's policy", () => {
  expect(controllerActionsGrantedBy(moduleRelease("pod-identity", "", "2.8.1"))).toContain("ec2:DescribeIpamPools");
});

it("knows nothing of other modules", () => {
  expect(controllerActionsGrantedBy(moduleRelease("vpc", "", "5.0.0"))).toBeUndefined();
});
