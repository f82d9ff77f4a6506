import { and, not, type Truth } from "../../evaluate/truth";
import { componentFacts, hasService, SERVICE_WEBHOOK_FROM } from "../../facts/components";
import { atLeast } from "../../facts/version";
import type { Cluster } from "../clusters/clusters";
import { nodeGroupsOf } from "../clusters/node-groups";
import type { Deployment, Subject } from "../deployment";
import { objectsOf } from "../kubernetes/objects";
import { addDependency } from "../terraform/write-order";
import { type Patch, together } from "../write";
import { type Install, installsOf } from "./installs";
import { waitForPods } from "./write";

/** A Service, or a chart that holds one. */
export type ServiceMaker = Subject & Partial<Pick<Install, "component" | "call">> & { readonly cluster?: Cluster };

/** Argo CD and Flux try again by themselves. */
export function isAppliedByTerraform({ via }: Install): boolean {
  return via === "helm_release" || via === "blueprints" || via === "lablabs" || via === "addon";
}

/** Whether the load balancer controller's webhook refuses every new Service while it has no pods. */
export function refusesServices({ chart, values }: Install): Truth {
  const config = values.get("serviceMutatorWebhookConfig");
  const selectors = [config.get("objectSelector", "matchExpressions"), config.get("namespaceSelectors")];
  return and(
    chart?.version === undefined ? chart?.pin.isAbsent : atLeast(chart.version, SERVICE_WEBHOOK_FROM),
    values.get("enableServiceMutatorWebhook").bool(true),
    not(config.get("failurePolicy").is("Ignore")),
    config.get("objectSelector", "matchLabels").entries().isEmpty,
    ...selectors.map((selector) => selector.items().isEmpty),
  );
}

export function serviceMakersOf(deployment: Deployment): ServiceMaker[] {
  const charts = installsOf(deployment).items.filter((install) => {
    const { serviceSwitch } = componentFacts(install.component) ?? {};
    return (
      hasService(install.component) &&
      isAppliedByTerraform(install) &&
      (!serviceSwitch || install.values.get(...serviceSwitch).bool(true))
    );
  });
  return [...charts, ...objectsOf(deployment, "Service")];
}

/** What the controller needs in order to start must not wait for it. */
export function waitFor(controller: Install, other: ServiceMaker): Patch {
  const { declaration, cluster, values } = controller;
  const isNeeded =
    (other.component === "cert-manager" && values.get("enableCertManager").bool(false) !== false) ||
    (other.component === "karpenter" && !(cluster && nodeGroupsOf(cluster).items.length > 0)) ||
    other.call?.declaration.body.get("eks_addons").isAbsent === false;
  if (isNeeded || !declaration || !other.declaration) return undefined;
  return together(addDependency(other.declaration, declaration), waitForPods(controller));
}
