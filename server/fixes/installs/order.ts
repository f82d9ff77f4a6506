import { nodeGroupsOf } from "../../model/clusters/node-groups";
import type { Install } from "../../model/installs/installs";
import type { ServiceMaker } from "../../model/installs/service-webhook";
import { addDependency } from "../terraform/order";
import { type Patch, together } from "../write";
import { waitForPods } from "./values";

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
