import type { Declaration } from "../../../evaluate/module";
import { textOfValue } from "../../../evaluate/text";
import { parseConstraint } from "../../../facts/version";
import type { Cluster } from "../../clusters/clusters";
import { addAddon, newAddonTakes } from "../../clusters/write-addons";
import type { Install } from "../../installs/installs";
import { setChartValue } from "../../installs/write";
import { providerVersion } from "../../terraform/provider-versions";
import { addBlocks, addNestedBlock, append, assign, block, type Code, type Patch, reach, together } from "../../write";
import type { Binding } from "../bindings";
import { mayGetAgentElsewhere, POD_IDENTITY_AGENT } from "../elsewhere";
import { identityOf } from "../identity";
import { hasAgent, selectorsFor } from "../pod-identity";
import type { AccountName } from "../trust";
import { codeOfValue, freshLabel } from "./new-role";

const ASSOCIATION = "aws_eks_pod_identity_association";
/** From this release of the aws provider, `aws_eks_addon` takes an association too. */
const PROVIDER_WITH_POD_IDENTITY = ">= 5.75";

/** The block in which a binding for the install is written. A lone manifest or values file has none. */
export function binderOf(install: Install): Declaration | undefined {
  const { account } = identityOf(install);
  return account ? account.object.declaration : install.declaration;
}

export function bind(install: Install, via: Binding["via"], arn: Code): Patch {
  const { addon, serviceAccount } = install;
  if (via === "pod-identity") return associate(install, arn);
  const { account } = identityOf(install);
  if (account) return assign(account.roleArn, arn);
  return addon
    ? assign(addon.own.get("service_account_role_arn"), arn)
    : setChartValue(install, serviceAccount.rolePath, arn);
}

export function addAgent(cluster: Cluster): Patch {
  return addAddon(cluster, POD_IDENTITY_AGENT, {
    before_compute: newAddonTakes(cluster, "before_compute") || undefined,
  });
}

/** What the cluster needs for an association to work, if one can. */
export function enablePodIdentity(cluster: Cluster, { namespace }: AccountName): Patch {
  const needed = parseConstraint(PROVIDER_WITH_POD_IDENTITY, "provider");
  const { constraint, locked } = providerVersion(cluster.deployment, "aws");
  const isSupported = needed && !constraint.intersect(needed).isEmpty && (!locked || needed.allows(locked.version));
  if (!isSupported || !selectorsFor(cluster, namespace).isEmpty) return undefined;
  const isThere = hasAgent(cluster);
  if (isThere === false) return mayGetAgentElsewhere(cluster) ? [] : addAgent(cluster);
  return isThere && [];
}

function associate(install: Install, arn: Code): Patch {
  const { addon, cluster, serviceAccount } = install;
  if (!cluster) return undefined;
  const ready = enablePodIdentity(cluster, serviceAccount);
  if (!addon?.reads("pod_identity_association")) return together(ready, associationResource(install, cluster, arn));
  const fields = { role_arn: arn, service_account: textOfValue(serviceAccount.name) };
  if (fields.service_account === undefined) return undefined;
  const key = "pod_identity_association";
  return together(
    ready,
    addon.call ? append(addon.own.get(key), fields) : addNestedBlock(addon.own, block(key, [], fields)),
  );
}

function associationResource(install: Install, cluster: Cluster, arn: Code): Patch {
  const { serviceAccount, component } = install;
  const [near, path] = [binderOf(install), cluster.pathOf("name")];
  const clusterName = near && path && reach(cluster.declaration, path, near.module);
  if (!near || !clusterName) return undefined;
  const [namespace, name] = [serviceAccount.namespace, serviceAccount.name].map((value) =>
    codeOfValue(value, near.module),
  );
  if (namespace === undefined || name === undefined) return undefined;
  const fields = { cluster_name: clusterName.code, namespace, service_account: name, role_arn: arn };
  return together(
    clusterName.patch,
    addBlocks(near, block("resource", [ASSOCIATION, freshLabel(near.module, ASSOCIATION, component)], fields)),
  );
}
