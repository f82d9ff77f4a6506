import type { Field } from "../../evaluate/field";
import { not, or, type Several, type Truth } from "../../evaluate/truth";
import type { Value } from "../../evaluate/value";
import type { Cluster } from "../clusters/clusters";
import { fargateProfilesOf } from "../clusters/fargate";
import { installsOn } from "../installs/installs";
import { annotationsOf, associationsOf, type Binding, isFor } from "./bindings";
import { POD_IDENTITY_AGENT } from "./elsewhere";
import { isLike } from "./patterns";

/** Whether this deployment gives the nodes the agent that serves Pod Identity. Auto Mode has it built in. */
export function hasAgent(cluster: Cluster): Truth {
  return or(cluster.isAutoMode, not(installsOn(cluster, POD_IDENTITY_AGENT).isEmpty));
}

/** The associations on a cluster whose accounts surely have no IRSA role, which the SDKs would try first. */
export function associationsInUse(cluster: Cluster): Binding[] {
  const { deployment } = cluster;
  const mayUseIrsa = (association: Binding): boolean =>
    association.role?.trust?.().federations.isEmpty === false ||
    annotationsOf(deployment).items.some((annotation) => isFor(annotation, association, cluster) !== false);
  return associationsOf(deployment).items.filter(
    (each) => each.isCertain && each.cluster === cluster && !mayUseIrsa(each),
  );
}

/** The Fargate selectors for a namespace, with or without labels. */
export function selectorsFor(cluster: Cluster, namespace: Value): Several<Field> {
  return fargateProfilesOf(cluster)
    .flatMap(({ selectors }) => selectors)
    .filter((selector) => {
      const pattern = selector.get("namespace").value;
      return pattern && isLike(pattern, namespace);
    });
}

/** The selector that sends every pod of a namespace to Fargate. */
export function fargateSelectorOf(cluster: Cluster, namespace: Value): Field | undefined {
  return selectorsFor(cluster, namespace).items.find((selector) => selector.get("labels").entries().isEmpty);
}
