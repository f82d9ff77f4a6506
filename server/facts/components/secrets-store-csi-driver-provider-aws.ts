import { once } from "../../common/memo";
import type { Component } from "../component";
import { on, type Pitfall } from "../pitfalls/pitfall";

export default {
  name: "secrets-store-csi-driver-provider-aws",
  reliesOn: ["secrets-store-csi-driver"],
  aliases: ["aws-secrets-store-csi-driver-provider"],
  repository: /aws(\.github\.io)?\/secrets-store-csi-driver-provider-aws|^aws-secrets-manager$/,
  chart: {
    repository: "aws/secrets-store-csi-driver-provider-aws",
    directories: ["charts/secrets-store-csi-driver-provider-aws"],
    tagPrefix: "(?:secrets-store-csi-driver-provider-aws-)?",
  },
  needs: once((): readonly Pitfall[] => [
    {
      settings: ["secrets-store-csi-driver.syncSecret.enabled"],
      is: false,
      default: false,
      since: "2.0.0",
      when: [on("secrets-store-csi-driver.install")],
      reliedOnBy: { kind: "SecretProviderClass", field: ["spec", "secretObjects"] },
      says: ({ setting, object }) =>
        `The driver may not create the secretObjects of ${object} while ${setting} is false, so those Secrets will be missing.`,
      cure: { to: true },
    },
    {
      settings: [],
      before: "2.0.0",
      when: [{ lacks: ["secrets-store-csi-driver"] }],
      says: ({ subject }) =>
        `${subject} is only a provider for the Secrets Store CSI driver, which nothing here installs.`,
    },
  ]),
  pitfalls: once((): readonly Pitfall[] => [
    {
      settings: [],
      since: "2.0.0",
      when: [{ if: "has the Secrets Store driver apart" }, on("secrets-store-csi-driver.install")],
      says: ({ subject }) =>
        `${subject} will fail, because it brings the Secrets Store driver, which is also installed separately. Set secrets-store-csi-driver.install to false.`,
      error: '"secrets-store-csi-driver" already exists',
      cure: { setting: "secrets-store-csi-driver.install", to: false },
    },
  ]),
} satisfies Component;
