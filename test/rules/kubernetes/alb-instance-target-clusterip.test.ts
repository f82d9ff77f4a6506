import { albInstanceTargetClusterip } from "../../../server/rules/kubernetes/alb-instance-target-clusterip";
import { testRule } from "../../support/rules";
import { eksModule, loadBalancerController, marking } from "../../support/terraform-texts";
import { chart, CLUSTER, CONTROLLER, ingress as ingressTo } from "../traffic/support";
import { annotated, ingress, manifest } from "./support";

const service = (spec = "ports: []", more = {}) => manifest("v1", "Service", { spec, ...more });
const routing = (annotations = "", more = "") =>
  ingress(
    annotations,
    `ingressClassName: alb\nrules:\n  - http:\n      paths:\n        - backend: { serviceName: web }\n${more}`,
  );
const failing = (severity, more) => marking(routing("", more), "serviceName", severity);

const toArgo = (values) => [
  CLUSTER,
  CONTROLLER,
  chart("argo-cd", values, { release: "argocd" }),
  ingressTo({}, { to: "argocd-server", namespace: "default" }),
];

testRule(albInstanceTargetClusterip, {
  "is an error under a controller with defaults": {
    files: [eksModule("21.0.0"), loadBalancerController("1.13.0"), service(), failing("error: Service web")],
    fixed: { "use-ip-targets": { "k8s/Ingress.yaml": "alb.ingress.kubernetes.io/target-type: ip" } },
    safe: { "use-ip-targets": true },
  },
  "is a warning with no controller in the files, and unsafe beside a NodePort": {
    files: [
      service(),
      service("type: NodePort", { name: "old" }),
      failing("warning", "        - backend: { serviceName: old }"),
    ],
    safe: { "use-ip-targets": false },
  },
  "corrects the Service's annotation, which wins": {
    files: [
      marking(service("ports: []", { metadata: annotated("alb/target-type: instance") }), "instance", "error"),
      routing("alb/target-type: ip"),
    ],
    fixed: { "use-ip-targets": { "k8s/Service.yaml": /target-type: ip/ } },
  },
  "follows a reference between typed resources": {
    files: `
      resource "kubernetes_service_v1" "web" {
        metadata { name = "web" }
      }
      resource "kubernetes_ingress_v1" "web" {
        metadata {
          name = "web"
        }
        spec {
          ingress_class_name = "alb"
          default_backend {
            service { name = kubernetes_service_v1.web.metadata[0].name }
            #         ^^^^ warning
          }
        }
      }`,
    fixed: { "use-ip-targets": { "main.tf": /"alb.ingress.kubernetes.io\/target-type" = "ip"/ } },
  },
  "is silent while a release that may be the controller is half typed": [
    eksModule("21.0.0"),
    service(),
    routing(),
    '#- broken.tf\nresource "helm_release" "controller" {\n  values = [',
  ],
  "accepts a node port": [service("type: NodePort"), routing()],
  "accepts IP targets on the Service": [
    service("ports: []", { metadata: annotated("alb/target-type: ip") }),
    routing(),
  ],
  "accepts class parameters": [
    service(),
    routing(),
    manifest("elbv2.k8s.aws/v1beta1", "IngressClassParams", { spec: "targetType: ip" }),
  ],
  "accepts the default of a controller in another root": [
    service(),
    routing(),
    { "platform/lb.tf": loadBalancerController("1.13.0", 'values = ["defaultTargetType: ip"]')["controller.tf"] },
  ],
  "is silent in Auto Mode": [eksModule("21.0.0", "compute_config = { enabled = true }"), service(), routing()],
  "is silent on a Service in another namespace": [service("ports: []", { metadata: "namespace: other" }), routing()],
  "is silent where an overlay patches the Service": [
    service(),
    routing(),
    "#- k8s/kustomization.yaml\nresources: [Service.yaml, Ingress.yaml]",
    "#- live/kustomization.yaml\nresources: [../k8s]\npatches: [{ path: port.yaml }]",
    service("type: NodePort", { path: "live/port.yaml" }),
  ],
  "finds the Service of Argo CD's chart": { files: toArgo({}), says: "argocd-server of helm_release.argo_cd" },
  "accepts it as a NodePort": toArgo({ server: { service: { type: "NodePort" } } }),
});
