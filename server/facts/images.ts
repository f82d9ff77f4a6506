/** A Bitnami chart whose main image is set by its top-level `image`. */
export interface BitnamiChart {
  /** The last release from before the images were withdrawn, on 2025-08-28. */
  readonly lastWithdrawn: string;
  /** Other images that it runs unless told otherwise, by the section of its values that holds their `image`. */
  readonly companions: Readonly<Record<string, string>>;
}

/** Source: the tags of bitnami/charts and their `values.yaml`. Each chart's image is `bitnami/` and its own name. */
const LAST_WITHDRAWN: Readonly<Record<string, string>> = {
  airflow: "25.0.2",
  apache: "11.4.29",
  "argo-cd": "11.0.0",
  cassandra: "12.3.11",
  clickhouse: "9.4.4",
  consul: "11.4.32",
  drupal: "23.0.0",
  elasticsearch: "22.1.6",
  etcd: "12.0.18",
  "external-dns": "9.0.3",
  "fluent-bit": "3.1.13",
  fluentd: "7.2.5",
  ghost: "25.0.4",
  grafana: "12.1.8",
  influxdb: "7.1.19",
  jenkins: "13.6.17",
  kafka: "32.4.3",
  keycloak: "25.2.0",
  kibana: "12.1.10",
  "kube-state-metrics": "5.1.0",
  "kubernetes-event-exporter": "3.6.3",
  logstash: "7.0.11",
  mariadb: "22.0.0",
  "mariadb-galera": "16.0.1",
  memcached: "7.9.7",
  "metrics-server": "7.4.12",
  minio: "17.0.21",
  mongodb: "16.5.45",
  "mongodb-sharded": "9.4.12",
  mysql: "14.0.3",
  nats: "9.0.28",
  nginx: "21.1.23",
  "nginx-ingress-controller": "12.0.7",
  "node-exporter": "4.5.19",
  "oauth2-proxy": "8.0.2",
  opensearch: "2.0.10",
  postgresql: "16.7.27",
  rabbitmq: "16.0.14",
  redis: "22.0.7",
  "redis-cluster": "13.0.4",
  sonarqube: "8.1.17",
  spark: "10.0.3",
  thanos: "17.3.1",
  tomcat: "12.0.8",
  valkey: "3.0.31",
  wordpress: "26.0.0",
  zookeeper: "13.8.7",
};

const COMPANIONS: Readonly<Record<string, BitnamiChart["companions"]>> = {
  airflow: { postgresql: "postgresql", redis: "redis" },
  "argo-cd": { redis: "redis" },
  drupal: { mariadb: "mariadb" },
  ghost: { mysql: "mysql" },
  keycloak: { postgresql: "postgresql" },
  "nginx-ingress-controller": { defaultBackend: "nginx" },
  sonarqube: { postgresql: "postgresql" },
  wordpress: { mariadb: "mariadb" },
};

export function bitnamiChart(name: string): BitnamiChart | undefined {
  const lastWithdrawn = Object.hasOwn(LAST_WITHDRAWN, name) ? LAST_WITHDRAWN[name] : undefined;
  return lastWithdrawn === undefined ? undefined : { lastWithdrawn, companions: COMPANIONS[name] ?? {} };
}

/** The start of an image's name that no longer works, and what stands for it now. */
export interface Move {
  readonly from: string;
  readonly to: string;
  /** Completes "…, which". */
  readonly fate: string;
  /** The old name is still served, by a redirect. */
  readonly stillPulls?: true;
}

const DOCKER_HUB = /^((registry-1\.|index\.)?docker\.io|registry\.hub\.docker\.com)\//;
/** Projects of their own, which Bitnami goes on publishing. */
const KEPT = /^bitnami\/(sealed-secrets|minideb|charts-syncer)/;

const BITNAMI: Move = { from: "bitnami/", to: "bitnamilegacy/", fate: "Bitnami withdrew from Docker Hub in 2025" };

/** Sources: issues 35164 and 36537 of bitnami/charts, and discussion 3907 of kubernetes-sigs/kubebuilder. */
const CLOSED_REGISTRIES: readonly Move[] = [
  { from: "public.ecr.aws/bitnami/", to: "docker.io/bitnamilegacy/", fate: "Bitnami withdrew from ECR in 2026" },
  {
    from: "gcr.io/kubebuilder/kube-rbac-proxy",
    to: "registry.k8s.io/kubebuilder/kube-rbac-proxy",
    fate: "was deleted from gcr.io in 2026",
  },
  { from: "k8s.gcr.io/", to: "registry.k8s.io/", fate: "is in a frozen registry", stillPulls: true },
];

/** `name` has no tag. */
export function moveOf(name: string, isVersioned: boolean): Move | undefined {
  const onHub = name.replace(DOCKER_HUB, "");
  if (onHub.startsWith(BITNAMI.from)) return isVersioned && !KEPT.test(onHub) ? BITNAMI : undefined;
  return CLOSED_REGISTRIES.find(({ from }) => name.startsWith(from));
}
