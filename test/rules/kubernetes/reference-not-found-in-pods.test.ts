import { referenceNotFound } from "../../../server/rules/kubernetes/reference-not-found";
import { testRule } from "../../support/rules";
import { bare, deployment, finding, service } from "../traffic/support";

const secret = (metadata) =>
  bare("v1", "Secret", { stringData: { password: "k3v9" } }, { name: "database", ...metadata });
const reading = (name, key, more) => ({
  env: [{ name: "PASSWORD", valueFrom: { secretKeyRef: { name, key, ...more } } }],
});
const mounting = (subPath) => [
  bare("v1", "ConfigMap", { data: { "app.conf": "debug" } }),
  deployment(
    { volumeMounts: [{ name: "config", mountPath: "/etc/app.conf", subPath }] },
    { volumes: [{ name: "config", configMap: { name: "web" } }] },
  ),
];
const listening = (containerPort, port = containerPort) =>
  deployment({ ports: [{ name: "http", containerPort }], readinessProbe: { httpGet: { port } } });
const RBAC = "rbac.authorization.k8s.io/v1";
const role = (group) =>
  bare(RBAC, "Role", { rules: [{ apiGroups: [group], resources: ["deployments"], verbs: ["get"] }] });
const bound = (kind, namespace) => [
  bare("v1", "ServiceAccount", {}, { namespace: "shop" }),
  bare(RBAC, "Role", {}, { namespace: "shop" }),
  bare(
    RBAC,
    "RoleBinding",
    { roleRef: { kind, name: "web" }, subjects: [{ kind: "ServiceAccount", name: "web", namespace }] },
    { namespace: "shop" },
  ),
];
const SHOP = { namespace: "shop" };

const appliedInShop = (name) => ({
  [`${name}.tf`]: `data "kubectl_file_documents" "${name}" {
  content = file("k8s/${name}.yaml")
}

resource "kubectl_manifest" "${name}" {
  for_each           = data.kubectl_file_documents.${name}.manifests
  yaml_body          = each.value
  override_namespace = "shop"
}
`,
});

testRule(referenceNotFound, {
  ...finding({
    "connects to port 8080": [service({}), deployment({ env: [{ name: "API_URL", value: "http://web:8080/v1" }] })],
    "so the name will not resolve": [
      service({}, {}, SHOP),
      deployment({ env: [{ name: "API_HOST", value: "web.default.svc" }] }, {}, SHOP),
    ],
    "names the Secret databse": [secret(), deployment(reading("databse", "password"))],
    "reads the key pasword": [secret(), deployment(reading("database", "pasword"))],
    "There is one in default": [secret(), deployment(reading("database", "password"), {}, SHOP)],
    "an empty directory is mounted": mounting("apps.conf"),
    "listen on 3000": [service({}), listening(3000, "http")],
    "listen on 80,": [service({}), deployment({ image: "nginx:1.29", ports: [{ containerPort: 8080 }] })],
    "which its container does not name": listening(8080, "web"),
    "Service web use 8080": [service({}), listening(8080, 80)],
    "so it has no endpoints": [service({}, {}, { namespace: "edge" }), deployment({}, {}, SHOP)],
    "outside their API group": role(""),
    "That is the name of the Role": bound("ClusterRole", "shop"),
    "no pod gets its rights": bound("Role", "default"),
  }),
  "only informs of a second Service's port": {
    files: [service({}), service({}, { ports: [{ port: 3000 }] }, { name: "ui" }), listening(3000, "http")],
    says: "declare only 3000",
    isInfo: true,
  },
  "goes by the override_namespace of split documents": [
    secret(),
    deployment(reading("database", "password"), {}, SHOP),
    ...["Secret-database", "Deployment-web"].map(appliedInShop),
  ],
  "accepts what is there": [...mounting("app.conf"), role("apps"), service({})],
  "accepts a key that is optional": [secret(), deployment(reading("database", "user", { optional: true }))],
  "accepts a namespace that a script passes": [
    secret(),
    deployment(reading("database", "password"), {}, SHOP),
    { "apply.sh": "kubectl apply -n shop -f k8s\n" },
  ],
  "accepts a namespace that a pipeline's context chooses": [
    secret(),
    deployment(reading("database", "password"), {}, SHOP),
    { Jenkinsfile: "withKubeConfig(namespace: 'shop') {}" },
  ],
  "accepts a namespace that a guide elsewhere passes": [
    secret(),
    deployment(reading("database", "password"), {}, SHOP),
    { "docs/setup.md": "kubectl apply -n shop -f .\n" },
  ],
  "accepts a Secret that a guide elsewhere creates": [
    secret(),
    deployment(reading("databse", "password")),
    { "docs/setup.md": "kubectl create secret generic \\\n  databse --from-env-file .env\n" },
  ],
  "accepts a probe of a port for probes": [service({}), listening(8080, 8081)],
});
