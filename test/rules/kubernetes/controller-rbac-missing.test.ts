import { controllerRbacMissing } from "../../../server/rules/kubernetes/controller-rbac-missing";
import { testRule } from "../../support/rules";

const { good } = controllerRbacMissing.page().examples;

const agent = (tag, settings = "") =>
  good.replace("kind: Deployment", "kind: DaemonSet").replace(
    /image: [^]*/,
    `image: amazon/cloudwatch-agent:${tag}
          volumes: [{ name: config, configMap: { name: agent } }]
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: { name: agent, namespace: dns }
    data:
      agent.json: '{ "logs": { "metrics_collected": { "kubernetes": { ${settings} } } } }'`,
  );

testRule(controllerRbacMissing, {
  "finds a binding in another namespace": {
    files: good.replace("namespace: dns }", "namespace: default }"),
    says: "names the account in default",
  },
  "accepts a wildcard": good.replace("[ingresses]", '["*"]'),
  "accepts a role that is not in the files": controllerRbacMissing
    .page()
    .examples.bad.replace("ClusterRole, name: external-dns", "ClusterRole, name: view"),
  "finds a CloudWatch agent that may not list Services": { files: agent("1.300039.0b612"), says: "list services" },
  "accepts one that does not look for them": agent("1.300032.3b392"),
  "accepts one that is told not to": agent("1.300039.0b612", '"accelerated_compute_metrics": false'),
});
