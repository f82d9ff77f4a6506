import { once } from "../../common/memo";
import type { Component } from "../component";
import type { Pitfall } from "../pitfalls/pitfall";
import { secretsStoreConstraints } from "../schemas/constraints/others";

export default {
  name: "secrets-store-csi-driver",
  reliesOn: ["secrets-store-csi-driver-provider-aws"],
  signature: /secrets-store\.csi\.|[Ss]ecret[Pp]rovider[Cc]lass|failed to mount secrets store objects/,
  aliases: ["csi-secrets-store"],
  repository: /kubernetes-sigs(\.github\.io)?\/secrets-store-csi-driver|^secrets-store-csi-driver$/,
  resources: {
    groups: ["secrets-store.csi.x-k8s.io"],
    source: {
      repository: "kubernetes-sigs/secrets-store-csi-driver",
      tagPrefix: "v",
      since: "1.0.0",
      files: /^charts\/secrets-store-csi-driver\/crds\/.*classes\.yaml$/,
    },
    constraints: secretsStoreConstraints,
  },
  needs: once((): readonly Pitfall[] => [
    {
      settings: [],
      when: [{ lacks: ["secrets-store-csi-driver-provider-aws"] }],
      unlessMentioned: /aws-provider-installer|provider-aws/,
      reliedOnBy: { kind: "SecretProviderClass", field: ["spec", "provider"], is: "aws" },
      says: ({ object }) => `The driver needs the AWS provider to mount ${object}, and nothing here installs it.`,
      error: 'error connecting to provider "aws": provider not found',
    },

    {
      settings: ["syncSecret.enabled"],
      is: false,
      default: false,
      reliedOnBy: { kind: "SecretProviderClass", field: ["spec", "secretObjects"] },
      says: ({ setting, object }) =>
        `The driver may not create the secretObjects of ${object} while ${setting} is false, so those Secrets will be missing.`,
      cure: { to: true },
    },
  ]),
  pitfalls: once((): readonly Pitfall[] => [
    {
      settings: ["tokenRequests"],
      isSet: false,
      when: [{ beside: "secrets-store-csi-driver-provider-aws", since: "3.0.0" }],
      says: ({ subject, setting }) =>
        `${subject} has no ${setting}, and from 3.0 the AWS provider gets the pod's token only from the driver. Request the audiences sts.amazonaws.com and pods.eks.amazonaws.com.`,
      error: "ensure tokenRequests is configured",
    },
  ]),
  chart: {
    repository: "kubernetes-sigs/secrets-store-csi-driver",
    directories: ["charts/secrets-store-csi-driver"],
    tagPrefix: "v",
    since: "1.0.0",
  },
} satisfies Component;
