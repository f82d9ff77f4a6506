import { expect, it } from "vitest";
import { chartRelease, chartVersionsWithKey } from "../../server/facts/charts";

const controller = (version) => chartRelease("aws-load-balancer-controller", version);
const externalDns = (version) => chartRelease("external-dns", version);

it("knows which program a chart runs", () => {
  expect(["1.4.8", "1.7.1", "v1.13.0", "3.5.0"].map((version) => controller(version).appVersion)).toEqual([
    "2.4.7",
    "2.7.1",
    "2.13.0",
    "3.5.0",
  ]);
  expect(externalDns("1.21.1").appVersion).toBe("0.21.0");
  expect(controller("2.7.0")).toBeUndefined();
});

it("has keys that only templates read", () => {
  expect([...controller("3.5.0").keysUnder([])]).toEqual(
    expect.arrayContaining(["annotations", "envSecretName", "envFrom", "creator", "webhookBindPort"]),
  );
  expect(chartVersionsWithKey("aws-load-balancer-controller", ["webhookPort"])).toEqual([]);
  expect(chartVersionsWithKey("aws-load-balancer-controller", ["enableServiceMutatorWebhook"])[0]).toBe("1.5.0");
});

it.each([
  "serviceAccount.annotations",
  "resources.limits",
  "securityContext",
  "env",
  "defaultTags",
  "global",
  "controllerConfig.featureGates",
])("takes any key under %s", (path) => {
  expect(controller("3.5.0").keysUnder(path.split("."))).toBe("free");
});

it("lists the keys of a closed map, and none of a scalar or an unknown path", () => {
  expect(externalDns("1.21.1").keysUnder(["provider"])).toEqual(new Set(["name", "webhook"]));
  for (const path of [["replicaCount"], ["runtimeClassName"], ["aws"], ["serviceAccount.annotations"]]) {
    expect(controller("3.5.0").keysUnder(path)).toBeUndefined();
  }
});

it("has defaults by version", () => {
  expect(externalDns("1.13.1").defaultOf(["provider"])).toBe("aws");
  expect(externalDns("1.14.0").defaultOf(["provider", "name"])).toBe("aws");
  expect(externalDns("1.21.1").defaultOf(["sources"])).toEqual(["service", "ingress"]);
  expect(controller("3.5.0").defaultOf(["webhookBindPort"])).toBeUndefined();
});
