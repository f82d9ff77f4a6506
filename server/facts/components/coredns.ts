import { once } from "../../common/memo";
import type { Component } from "../component";
import type { Pitfall } from "../pitfalls/pitfall";
import { CRITICAL } from "../pods";

export default {
  name: "coredns",
  reliesOn: ["vpc-cni"],
  signature: /plugin\/(?:errors|ready|kubernetes):/,
  repository: /coredns/,
  chart: {
    repository: "coredns/helm",
    directories: ["charts/coredns"],
    tagPrefix: "coredns-",
  },
  needs: once((): readonly Pitfall[] => [
    {
      settings: ["corefile"],
      isNot: /^\s*(ready|import)\b|…/m,
      says: ({ setting }) =>
        `The ${setting} has no ready plugin, which CoreDNS's readiness probe asks, so its pods never become ready.`,
    },
    {
      settings: ["corefile"],
      isNot: /^\s*(kubernetes|import)\b|…/m,
      says: ({ setting }) =>
        `The ${setting} replaces the whole default one and has no kubernetes plugin, so no Service's name will resolve.`,
    },
    {
      settings: ["corefile"],
      isNot: /^\s*(health|import)\b|…/m,
      says: ({ setting }) =>
        `The ${setting} has no health plugin, which CoreDNS's liveness probe asks, so its pods restart without end.`,
    },
    {
      settings: ["corefile"],
      isNot: /^\s*(forward|grpc|import)\b|…/m,
      says: ({ setting }) =>
        `The ${setting} replaces the whole default one and has no forward plugin, so no name outside the cluster will resolve.`,
    },
    {
      settings: ["corefile"],
      is: /^\s*(proxy|federation) /m,
      says: ({ setting }) =>
        `The ${setting} uses proxy or federation, plugins that CoreDNS no longer has, so it will not start.`,
    },
    {
      settings: ["corefile"],
      satisfies: (text) => text.split("{").length !== text.split("}").length && !text.includes("#"),
      says: ({ setting }) => `The braces of the ${setting} do not pair up, so CoreDNS will not start.`,
    },
  ]),
  addonNamespace: "kube-system",
  addonPods: [{ path: [], tolerates: [CRITICAL] }],
} satisfies Component;
