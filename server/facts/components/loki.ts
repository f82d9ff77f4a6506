import type { Component } from "../component";
import { lokiPitfalls } from "../pitfalls/loki";
import { actionsOf } from "../rights";

const STORING = {
  when: {
    at: "loki.storage",
    has: { type: "s3" },
    lacks: ["s3.endpoint", "s3.s3", "s3.accessKeyId", "use_thanos_objstore"],
  },
  effect: "no log is stored",
};
const PARTS = ["global", "defaults", "singleBinary", "write", "ingester"];

export default {
  name: "loki",
  repository: /grafana/,
  chart: {
    repository: "grafana/loki",
    directories: ["production/helm/loki"],
    tagPrefix: "helm-loki-",
    since: "5.0.0",
    // From there on two repositories publish different charts under the same numbers.
    before: "7.0.0",
    imageTag: ["loki", "image", "tag"],
  },
  hasService: true,
  rights: {
    credentials: [
      "minio.enabled",
      "loki.storage_config",
      "loki.structuredConfig",
      ...PARTS.flatMap((part) => [`${part}.extraEnv`, `${part}.extraEnvFrom`]),
    ],
    needs: [
      { ...STORING, actions: actionsOf("s3", "PutObject GetObject"), resource: "s3:::{bucketNames.chunks}/*" },
      { ...STORING, actions: ["s3:ListBucket"], resource: "s3:::{bucketNames.chunks}" },
    ],
  },
  pods: [
    // The cache asks for a fifth more than its `allocatedMemory` of 8192.
    {
      path: ["chunksCache"],
      switch: ["chunksCache", "enabled"],
      since: "6.0.0",
      shared: ["global", "tolerations"],
      requests: { amounts: { cpu: "500m", memory: "9830Mi" }, unless: "allocatedMemory" },
    },
    ...["write", "read", "backend"].map((part) => ({
      path: [part],
      since: "6.0.0",
      shared: ["global", "tolerations"],
      mode: ["deploymentMode", "SimpleScalable"] as const,
      replicas: 3,
      onePerNode: { since: "6.0.0", replicas: 3 },
    })),
  ],
  pitfalls: lokiPitfalls,
} satisfies Component;
