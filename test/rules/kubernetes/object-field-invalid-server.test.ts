import { objectFieldInvalid } from "../../../server/rules/kubernetes/object-field-invalid";
import { requiredFieldMissing } from "../../../server/rules/kubernetes/required-field-missing";
import { testRule } from "../../support/rules";
import { bare, deployment, finding, ingress, object, service } from "../traffic/support";

// The API server 1.34 refuses each fault here, and takes each near miss.
const pod = (keys) => deployment({}, keys);
const probe = (httpGet) => deployment({ livenessProbe: { httpGet } });
const fromField = (fieldPath) => deployment({ env: [{ name: "NODE", valueFrom: { fieldRef: { fieldPath } } }] });
const mounting = (subPath) => deployment({ volumeMounts: [{ name: "data", mountPath: "/data", subPath }] });
const spread = (whenUnsatisfiable) =>
  pod({ topologySpreadConstraints: [{ maxSkew: 1, topologyKey: "rack", minDomains: 2, whenUnsatisfiable }] });
const edited = (files, from, to) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [path, text.replace(from, to)]));
const rolling = (strategy) => edited(deployment(), "spec:\n", `spec:\n  strategy: ${JSON.stringify(strategy)}\n`);
const withMode = (mode) =>
  edited(
    pod({ volumes: [{ name: "keys", secret: { secretName: "keys", defaultMode: 1 } }] }),
    "Mode: 1",
    `Mode: ${mode}`,
  );
const target = (targetPort) => service({}, { ports: [{ port: 80, targetPort }] });
const CLAIM = { accessModes: ["ReadWriteOnce"], resources: { requests: { storage: "1Gi" } } };
const claim = (keys) => object("v1", "PersistentVolumeClaim", { ...CLAIM, ...keys });
const VOLUME = { capacity: { storage: "1Gi" }, accessModes: ["ReadWriteMany"], nfs: { server: "nas", path: "/" } };
const volume = (keys) => object("v1", "PersistentVolume", { ...VOLUME, ...keys });
const JOB = { template: { spec: { restartPolicy: "Never", containers: [{ name: "a", image: "shop/a:1" }] } } };
const cron = (schedule) => object("batch/v1", "CronJob", { schedule, jobTemplate: { spec: JOB } });

testRule(objectFieldInvalid, {
  ...finding({
    "targetPort is a number in quotes": target("8080"),
    "httpGet.port is a number in quotes": probe({ port: "80" }),
    "port.name must be a port's name": ingress({}, { port: { name: "80" } }),
    HTTPS: probe({ port: 443, scheme: "https" }),
    "spec.nodeName": fromField("metadata.nodeName"),
    "has configMapRef and secretRef": deployment({
      envFrom: [{ configMapRef: { name: "a" }, secretRef: { name: "b" } }],
    }),
    "at most 65535": deployment({ ports: [{ containerPort: 80000 }] }),
    'with no ".."': mounting("../logs"),
    "an octal mode": withMode("644"),
    Directory: pod({ volumes: [{ name: "logs", hostPath: { path: "/var/log", type: "directory" } }] }),
    RuntimeDefault: pod({ securityContext: { seccompProfile: { type: "runtime/default" } } }),
    "Exists where there is no key": pod({ tolerations: [{ operator: "Equal", effect: "NoSchedule" }] }),
    "only with DoNotSchedule": spread("ScheduleAnyway"),
    "Recreate takes none": rolling({ type: "Recreate", rollingUpdate: { maxSurge: 1 } }),
    RollingUpdate: rolling({ type: "rollingUpdate" }),
    "above 0 where maxSurge is 0": rolling({ rollingUpdate: { maxSurge: 0, maxUnavailable: "0%" } }),
    "a Service with no type takes no traffic": service({}, { type: undefined, externalTrafficPolicy: "Local" }),
    ClientIP: service({}, { sessionAffinity: "Cookie" }),
    Retain: volume({ persistentVolumeReclaimPolicy: "retain" }),
    "any zone under timeZone": cron("TZ=UTC 0 3 * * *"),
  }),
  "accepts their near misses": [
    target(8080),
    target("http"),
    probe({ port: 443, scheme: "HTTPS" }),
    fromField("metadata.labels['app']"),
    mounting("logs..old"),
    withMode("0644"),
    withMode("420"),
    spread("DoNotSchedule"),
    rolling({ type: "Recreate", rollingUpdate: null }),
    rolling({ rollingUpdate: { maxSurge: 0, maxUnavailable: 1 } }),
    cron("0 3 * * *"),
  ],
  "accepts a patch that leaves a Service's type to its base": {
    ...service({}, { type: "NodePort" }, { folder: "base" }),
    "base/kustomization.yaml": "resources: [Service-web.yaml]\n",
    ...object(
      "v1",
      "Service",
      { externalTrafficPolicy: "Local", ports: [{ port: 80, nodePort: 30080 }] },
      { folder: "prod" },
    ),
    "prod/kustomization.yaml": "resources: [../base]\npatches:\n  - path: Service-web.yaml\n",
  },
});

testRule(requiredFieldMissing, {
  ...finding({
    "accessModes is missing": claim({ accessModes: undefined }),
    "storage is missing": claim({ resources: undefined }),
    "capacity.storage is missing": volume({ capacity: undefined }),
    "dnsConfig.nameservers is missing": pod({ dnsPolicy: "None" }),
    "ports is missing": service({}, { type: "ClusterIP", ports: undefined }),
    "apiGroups is missing": bare("rbac.authorization.k8s.io/v1", "Role", {
      rules: [{ resources: ["pods"], verbs: ["get"] }],
    }),
  }),
  "accepts their near misses": [
    claim(),
    volume(),
    service({}, { type: "ClusterIP", clusterIP: "None", ports: undefined }),
    bare("rbac.authorization.k8s.io/v1", "ClusterRole", { rules: [{ nonResourceURLs: ["/metrics"], verbs: ["get"] }] }),
  ],
});
