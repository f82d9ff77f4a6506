import type { RawCode } from "../../../edit/code";
import { stringValue } from "../../../evaluate/build";
import { textOfValue } from "../../../evaluate/text";
import { componentFacts } from "../../../facts/components";
import type { Cluster } from "../../clusters/clusters";
import { addAddon, newAddonTakes } from "../../clusters/write-addons";
import type { Install } from "../../installs/installs";
import { addBlocks, addNestedBlock, assign, block, type Fields, type Patch, referTo, together } from "../../write";
import type { Binding } from "../bindings";
import { identityOf } from "../identity";
import { hasAgent } from "../pod-identity";
import { roleMay } from "../rights";
import { type Role, roleNamedBy } from "../roles";
import { bind, binderOf, enablePodIdentity } from "./bind";
import { freshLabel, newRole } from "./new-role";
import { type Grantee, reusableRoles } from "./reuse";
import { policyDocument, policyResource, policyResourceType, type Rights } from "./rights";

type Via = Binding["via"];
type Binder = (via: Via, arn: RawCode) => Patch;

/** Gives an install rights: through the role that it has, else a fitting one in view, else a new one. */
export function grantRights(install: Install, rights: Rights): Patch {
  const [bound] = identityOf(install).bindings;
  if (bound) return bound.role && attachRights(bound.role, rights);
  const renamed = renameAssociation(install, rights.action);
  if (renamed) return renamed;
  const grantee = granteeOf(install);
  // An add-on is recent enough for Pod Identity, whereas a chart may be too old for anything but IRSA.
  const prefersPods = install.addon?.reads("pod_identity_association") ?? false;
  return grantee && grant(grantee, rights, prefersPods, (via, arn) => bind(install, via, arn));
}

/** Binds a role in view that was made for the job, and writes none. */
export function bindExistingRole(install: Install, action: string): { role: Role; patch: Patch } | undefined {
  const grantee = granteeOf(install);
  return grantee && firstReuse(grantee, action, (via, arn) => bind(install, via, arn));
}

/** Adds the component's EKS add-on together with its role. */
export function addAddonWithRights(cluster: Cluster, rights: Rights, settings: Fields = {}): Patch {
  const { deployment, declaration } = cluster;
  const { component } = rights;
  const facts = componentFacts(component);
  if (facts?.addonNamespace === undefined) return undefined;
  const name = facts.account?.name ?? component;
  const account = { namespace: stringValue(facts.addonNamespace), name: stringValue(name) };
  const takesAssociation = newAddonTakes(cluster, "pod_identity_association");
  return grant({ deployment, cluster, declaration, account }, rights, takesAssociation, (via, arn) => {
    if (via === "irsa") return addAddon(cluster, component, { service_account_role_arn: arn, ...settings });
    const withAssociation = { pod_identity_association: [{ role_arn: arn, service_account: name }], ...settings };
    return takesAssociation
      ? together(enablePodIdentity(cluster, account), addAddon(cluster, component, withAssociation))
      : undefined;
  });
}

/** Adds a policy to a role in view. */
export function attachRights({ declaration, attributes }: Role, rights: Rights): Patch {
  const { module, body } = declaration;
  const { component, policy } = rights;
  // A role with inline policies of its own removes any other.
  if (typeof policy !== "string" && !body.get("inline_policy").isAbsent) {
    return addNestedBlock(
      body,
      block("inline_policy", [], { name: `${component}-rights`, policy: policyDocument(policy) }),
    );
  }
  const name = attributes && referTo(declaration, attributes.name, module);
  return (
    name &&
    addBlocks(declaration, policyResource(rights, freshLabel(module, policyResourceType(rights), component), name))
  );
}

/** An add-on's only association, which has the right role, is meant for the add-on's own account. */
function renameAssociation({ deployment, addon, serviceAccount }: Install, action: string): Patch {
  const [only, ...others] = addon?.setting("pod_identity_association").items() ?? [];
  const role = only && others.length === 0 ? roleNamedBy(deployment, only.get("role_arn")) : undefined;
  const name = textOfValue(serviceAccount.name);
  if (!only || !role || name === undefined || roleMay(deployment, role, action) === false) return undefined;
  return assign(only.get("service_account"), name);
}

function granteeOf(install: Install): Grantee | undefined {
  const { deployment, cluster, serviceAccount } = install;
  const declaration = binderOf(install);
  return declaration && { deployment, cluster, declaration, account: serviceAccount };
}

function grant(grantee: Grantee, rights: Rights, prefersPods: boolean, binder: Binder): Patch {
  const { cluster, declaration, account } = grantee;
  const reused = firstReuse(grantee, rights.action, binder);
  if (reused || !cluster) return reused?.patch;
  const ways: Via[] = prefersPods && hasAgent(cluster) ? ["pod-identity", "irsa"] : ["irsa", "pod-identity"];
  const withNewRole = (via: Via): Patch => {
    const role = newRole(declaration, cluster, account, via, rights);
    return role && together(role.patch, binder(via, role.code));
  };
  return ways.reduce<Patch>((patch, via) => patch ?? withNewRole(via), undefined);
}

function firstReuse(grantee: Grantee, action: string, binder: Binder): { role: Role; patch: Patch } | undefined {
  return reusableRoles(grantee, action)
    .map(({ role, via, code, patch }) => ({ role, patch: together(patch, binder(via, code)) }))
    .find(({ patch }) => patch);
}
