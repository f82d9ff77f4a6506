import { describe, expect, it } from "vitest";
import { moduleRelease, releasesOf } from "../../server/facts/modules";
import { INTERFACE_CHANGES, moveOf, removalIn, spellingIn } from "../../server/facts/renames";
import { atLeast } from "../../server/facts/version";

const eks = (version) => moduleRelease("eks", "", version);

describe.each(INTERFACE_CHANGES)("$family $submodule $since", (change) => {
  const { family, submodule, since } = change;
  const after = moduleRelease(family, change.movedTo ?? submodule, since);
  const earlier = releasesOf(family)
    .filter((version) => !atLeast(version, since))
    .flatMap((version) => moduleRelease(family, submodule, version) ?? []);

  it("agrees with the generated tables", () => {
    const faults = [];
    for (const [kind, names] of [
      ["arguments", "variables"],
      ["outputs", "outputs"],
    ]) {
      for (const [from, to] of Object.entries(change[kind] ?? {})) {
        if (!earlier.some((release) => release[names].includes(from))) faults.push(`no earlier ${from}`);
        if (!after[names].includes(to)) faults.push(`no later ${to}`);
        if (earlier.at(-1)[names].includes(to) && !(to in change[kind])) faults.push(`${to} is not new`);
      }
    }
    for (const name of (change.removed ?? []).flatMap(({ names }) => names)) {
      const has = (release) =>
        release.variables.some((variable) => new RegExp(`^${name.replace("*", ".*")}$`).test(variable));
      if (!has(earlier.at(-1)) || has(after)) faults.push(`${name} was not removed`);
    }
    expect(faults).toEqual([]);
  });
});

it.each([
  ["18.31.2", "19.0.0"],
  ["19.21.0", "20.0.0"],
  ["20.37.2", "21.0.0"],
])("accounts for every argument of eks %s in %s", (before, after) => {
  const lost = eks(before).variables.filter(
    (name) => !spellingIn(eks(after), name, "arguments") && !removalIn(eks(after), name),
  );
  expect(lost).toEqual([]);
});

it.each([
  ["eks", "", "17.24.0", "kubernetes_version", undefined, "cluster_version"],
  ["eks", "", "17.24.0", "create_security_group", undefined, "cluster_create_security_group"],
  ["eks", "", "21.0.0", "cluster_create_security_group", undefined, "create_security_group"],
  ["eks", "", "21.0.0", "cluster_name", undefined, "name"],
  ["eks", "", "21.0.0", "cluster_name", "outputs", "cluster_name"],
  ["eks", "", "18.30.0", "cluster_name", "outputs", "cluster_id"],
  ["eks", "", "19.0.0", "cluster_id", "outputs", "cluster_id"],
  ["eks", "", "17.24.0", "aws_auth_roles", undefined, "map_roles"],
  ["eks", "", "18.19.0", "map_roles", undefined, undefined],
  ["eks", "", "19.21.0", "map_roles", undefined, "aws_auth_roles"],
  ["eks", "", "17.18.0", "timeouts", undefined, undefined],
  ["eks", "", "21.0.0", "constructor", undefined, undefined],
  ["eks", "karpenter", "19.21.0", "iam_role_name", undefined, "irsa_name"],
  ["eks", "karpenter", "19.21.0", "node_iam_role_name", undefined, "iam_role_name"],
  ["eks", "karpenter", "20.0.0", "iam_role_name", undefined, "iam_role_name"],
  ["iam", "iam-role-for-service-accounts-eks", "5.60.0", "policies", undefined, "role_policy_arns"],
  ["iam", "iam-role-for-service-accounts-eks", "5.60.0", "arn", undefined, "iam_role_arn"],
  ["iam", "iam-role-for-service-accounts", "6.0.0", "iam_role_name", "outputs", "name"],
])("%s %s %s spells %s (%s) as %s", (family, submodule, version, name, kind, spelling) => {
  expect(spellingIn(moduleRelease(family, submodule, version), name, kind)).toBe(spelling);
});

it("gives the newest advice for a removed argument, and none for a renamed one", () => {
  expect(removalIn(eks("20.0.0"), "map_roles")).toEqual({
    since: "20.0.0",
    advice: expect.stringContaining("access_entries"),
  });
  expect(removalIn(eks("19.0.0"), "map_roles")).toBeUndefined();
});

it("knows where a submodule went", () => {
  expect(moveOf("iam", "iam-role-for-service-accounts-eks").movedTo).toBe("iam-role-for-service-accounts");
  expect(moveOf("eks", "karpenter")).toBeUndefined();
});
