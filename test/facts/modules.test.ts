import { describe, expect, it } from "vitest";
import {
  everHadVariable,
  identifyModule,
  moduleRelease,
  nodePortsOf,
  releasesOf,
  releasesWithKey,
  releasesWithOutput,
  releasesWithVariable,
} from "../../server/facts/modules";
import { parseConstraint } from "../../server/facts/version";

const eks = (version) => moduleRelease("eks", "", version);

describe("identifyModule", () => {
  const repository = "terraform-aws-modules/terraform-aws-eks";

  it.each([
    ["terraform-aws-modules/eks/aws", { submodule: "", via: "registry" }],
    ["registry.terraform.io/Terraform-AWS-Modules/EKS/aws", { submodule: "", via: "registry" }],
    [
      "registry.opentofu.org/terraform-aws-modules/eks/aws//modules/karpenter/",
      { submodule: "karpenter", via: "registry" },
    ],
    [`git::https://github.com/${repository}.git?ref=v20.8.5`, { submodule: "", via: "git", ref: "v20.8.5" }],
    [
      `git::ssh://git@github.com/${repository}//modules/aws-auth?depth=1&ref=main`,
      { submodule: "aws-auth", via: "git", ref: "main" },
    ],
    [`git@github.com:${repository}.git//.`, { submodule: "", via: "git" }],
    [`github.com/${repository}/modules/karpenter`, { submodule: "karpenter", via: "git" }],
  ])("knows %s", (source, identity) => {
    expect(identifyModule(source)).toEqual({ family: "eks", ...identity });
  });

  it.each([
    "./terraform-aws-modules/eks/aws",
    "acme/eks/aws",
    "app.terraform.io/terraform-aws-modules/eks/aws",
    "github.com/acme/terraform-aws-eks",
    `git::https://gitlab.com/${repository}.git`,
    "terraform-aws-modules/eks/aws//examples/karpenter",
    "terraform-aws-modules/security-group/aws//modules/ssh",
  ])("does not know %s", (source) => {
    expect(identifyModule(source)).toBeUndefined();
  });
});

describe("eks", () => {
  it("starts at v17, and knows no other release", () => {
    expect([releasesOf("eks")[0], eks("16.2.0"), eks("20.99.0")]).toEqual(["17.0.0", undefined, undefined]);
  });

  it.each([
    ["~> 17.0", "17.24.0", ">= 3.56"],
    ["~> 18.0", "18.31.2", ">= 3.72"],
    ["~> 19.0", "19.21.0", ">= 4.57"],
    ["~> 20.0", "20.37.2", ">= 5.95, < 6.0.0"],
  ])("%s ends at %s, which needs aws %s", (range, last, aws) => {
    expect(parseConstraint(range, "module").newestOf(releasesOf("eks"))).toBe(last);
    expect(parseConstraint(eks(last).providerConstraint("aws"), "provider")).toEqual(parseConstraint(aws, "provider"));
  });

  it("raises its least aws provider at these releases", () => {
    const least = (version) => parseConstraint(eks(version).providerConstraint("aws"), "provider").lowest;
    const versions = releasesOf("eks");
    const raises = versions.filter(
      (version, index) => /^(19|2[01])\./.test(version) && least(version) !== least(versions[index - 1]),
    );
    expect(
      raises
        .slice(0, 23)
        .map((version) => `${version}: ${least(version)}`.replace(/\.0\b(?!\.)/g, ""))
        .join("; "),
    ).toBe(
      "19.0: 4.45; 19.1: 4.47; 19.17: 4.57; 20.0: 5.34; 20.4: 5.38; 20.5.3: 5.40; 20.17: 5.57; 20.18: 5.58; 20.21: 5.61; " +
        "20.25: 5.70; 20.27: 5.74; 20.29: 5.75; 20.31: 5.79; 20.31.3: 5.81; 20.33: 5.83; 20.36: 5.95; " +
        "21.0: 6.0; 21.1: 6.9; 21.3: 6.13; 21.3.2: 6.15; 21.9: 6.20; 21.10.1: 6.23; 21.12: 6.28",
    );
    expect(eks("21.0.0").terraformConstraint).toBe(">= 1.5.7");
  });

  it("has defaults by release", () => {
    const publicAccess = (version) => eks(version).defaultOf("cluster_endpoint_public_access");
    expect(["18.31.2", "19.0.0", "21.0.0"].map(publicAccess)).toEqual([true, false, undefined]);
    expect(["17.24.0", "18.31.2"].map((version) => eks(version).defaultOf("enable_irsa"))).toEqual([false, true]);
  });

  it("knows when names came and went", () => {
    const awsAuth = releasesWithVariable("eks", "", "manage_aws_auth_configmap");
    expect([awsAuth[0], awsAuth.at(-1)]).toEqual(["18.20.0", "19.21.0"]);
    expect(releasesWithOutput("eks", "", "cluster_name")[0]).toBe("18.31.0");
    expect(releasesWithKey("eks", "cluster_addons", "pod_identity_association")[0]).toBe("20.29.0");
    expect(releasesWithKey("eks", "eks_managed_node_groups", "attach_cluster_primary_security_group")[0]).toBe(
      "18.13.0",
    );
    expect(["map_roles", "map_role"].map((name) => everHadVariable("eks", "", name))).toEqual([true, false]);
  });

  it.each(["18.31.2", "19.21.0", "20.37.2", "21.19.0"])(
    "%s reads instance_type from self-managed groups alone",
    (version) => {
      const managed = eks(version).keysOf("eks_managed_node_groups");
      expect([managed.has("instance_type"), managed.has("instance_types")]).toEqual([false, true]);
      expect(managed).toContain("iam_role_additional_policies");
      expect(eks(version).keysOf("self_managed_node_groups")).toContain("instance_type");
      expect(eks(version).keysOf("fargate_profiles")).toContain("selectors");
    },
  );

  it("reads keys from defaults and from filters, and none from a variable that it lacks", () => {
    expect(eks("20.37.2").keysOf("eks_managed_node_group_defaults")).toContain("ami_type");
    expect(eks("20.37.2").keysOf("cluster_addons")).toContain("before_compute");
    expect(eks("21.0.0").keysOf("cluster_addons")).toBeUndefined();
  });

  it.each([
    ["18.31.2", []],
    ["19.0.0", [8443, 9443]],
    ["19.3.0", [8443, 9443]],
    ["19.3.1", [4443, 8443, 9443]],
    ["19.6.0", [4443, 6443, 8443, 9443]],
    ["21.7.0", [4443, 6443, 8443, 9443, 10251]],
  ])("%s recommends the ports %j", (version, ports) => {
    const single = (port) => ({ from: port, to: port });
    expect(nodePortsOf(eks(version))).toEqual({ always: [443, 10250].map(single), recommended: ports.map(single) });
  });

  it("v17 opens every high port", () => {
    expect(nodePortsOf(eks("17.24.0")).always).toEqual([
      { from: 443, to: 443 },
      { from: 1025, to: 65535 },
    ]);
  });
});

it.each([
  ["eks", "aws-auth", "20.0.0", "20.37.2"],
  ["iam", "iam-role-for-service-accounts-eks", "4.12.0", "5.60.0"],
])("%s has %s from %s to %s", (family, submodule, first, last) => {
  const having = releasesOf(family).filter((version) => moduleRelease(family, submodule, version));
  expect([having[0], having.at(-1)]).toEqual([first, last]);
});

it("reads variables from all of a module's files", () => {
  expect(releasesWithVariable("external-dns", "", "irsa_assume_role_arns")[0]).toBe("1.2.1");
  expect(moduleRelease("external-dns", "", "v1.2.1").defaultOf("irsa_assume_role_arns")).toBeNull();
});

it("puts a long default together again", () => {
  const rules = moduleRelease("security-group", "", "5.3.1").defaultOf("rules");
  expect(rules["https-443-tcp"]).toEqual([443, 443, "tcp", "HTTPS"]);
});

it.each([
  ["iam", "iam-role-for-service-accounts", "6.5.0", "aws", "6.27.0", "6.28.0"],
  ["vpc", "vpc-endpoints", "6.6.0", "aws", "6.27.0", "6.28.0"],
  ["external-dns", "", "1.2.1", "aws", "6.0.0", "5.0.0"],
  ["external-dns", "", "2.0.1", "helm", "3.0.0", "2.17.0"],
  ["blueprints-addons", "", "1.21.1", "helm", "3.0.0", "2.17.0"],
  ["blueprints-addons", "", "1.24.0", "helm", "2.17.0", "3.0.0"],
])("%s %s %s takes %s not at %s but at %s", (family, submodule, version, provider, refused, taken) => {
  const constraint = parseConstraint(
    moduleRelease(family, submodule, version).providerConstraint(provider),
    "provider",
  );
  expect([constraint.allows(refused), constraint.allows(taken)]).toEqual([false, true]);
});

describe("types", () => {
  it("come from the table, from the default, or attribute by attribute", () => {
    const eks = moduleRelease("eks", "", "21.19.0");
    expect(["subnet_ids", "create", "name", "cluster_name"].map((name) => eks.typeOf(name))).toEqual([
      { list: "string" },
      "bool",
      "string",
      undefined,
    ]);
    expect(eks.typeOf("eks_managed_node_groups").map.object.taints).toEqual({
      map: { object: { key: "string", value: "string", effect: "string" }, required: ["key", "effect"] },
    });
    expect(moduleRelease("eks", "", "20.37.2").typeOf("eks_managed_node_groups")).toBe("any");
  });
});
