import type { RawCode } from "../../edit/code";
import { stringValue } from "../../evaluate/build";
import type { Declaration } from "../../evaluate/module";
import { textOfValue } from "../../evaluate/text";
import { componentFacts } from "../../facts/components";
import type { Cluster } from "../../model/clusters/clusters";
import type { Binding } from "../../model/identity/bindings";
import { identityOf } from "../../model/identity/identity";
import { hasAgent } from "../../model/identity/pod-identity";
import { roleMay } from "../../model/identity/rights";
import { type Role, roleNamedBy } from "../../model/identity/roles";
import type { Install } from "../../model/installs/installs";
import { addAddon, addAddonResource, newAddonTakes } from "../clusters/addons";
import { associateInConfig, listAddonWithRights, switchPolicyOn } from "../eksctl";
import { assign, type Fields, type Patch, referTo, together } from "../write";
import { bind, binderOf, enablePodIdentity } from "./bind";
import { newRole } from "./new-role";
import { type Grantee, reusableRoles } from "./reuse";
import { addInlinePolicy, addPolicy, listManagedPolicy, type Rights } from "./rights";

type Via = Binding["via"];
type Binder = (via: Via, arn: RawCode) => Patch;

/** Gives an install rights: through the role that it has, else a fitting one in the files, else a new one. */
export function grantRights(install: Install, rights: Rights): Patch {
  const [bound] = identityOf(install).bindings;
  if (bound) return bound.role && attachRights(bound.role, rights);
  const { cluster } = install;
  if (cluster?.eksctl) return associateInConfig(install, cluster, cluster.eksctl);
  const renamed = renameAssociation(install, rights.action);
  if (renamed) return renamed;
  const grantee = granteeOf(install);
  // An add-on is recent enough for Pod Identity, whereas a chart may be too old for anything but IRSA.
  const prefersPods = install.addon?.reads("pod_identity_association") ?? false;
  return grantee && grant(grantee, rights, prefersPods, (via, arn) => bind(install, via, arn));
}

/** Binds a role in the files that was made for the job, and writes none. */
export function bindExistingRole(install: Install, action: string): { role: Role; patch: Patch } | undefined {
  const grantee = granteeOf(install);
  return grantee && firstReuse(grantee, action, (via, arn) => bind(install, via, arn));
}

export interface NewAddon {
  readonly settings?: Fields;
  /** The block after which to write it as a resource, even if the EKS module has a map for add-ons. */
  readonly beside?: Declaration;
  /** No role in the files may stand in for a new one. */
  readonly needsOwnRole?: boolean;
}

/** Adds the component's EKS add-on together with its role. */
export function addAddonWithRights(cluster: Cluster, rights: Rights, addon: NewAddon = {}): Patch {
  const { settings, beside, needsOwnRole } = addon;
  const { component } = rights;
  const facts = componentFacts(component);
  if (facts?.addonNamespace === undefined) return undefined;
  const name = facts.account?.name ?? component;
  const account = { namespace: stringValue(facts.addonNamespace), name: stringValue(name) };
  if (cluster.eksctl) return settings ? undefined : listAddonWithRights(cluster, cluster.eksctl, component, account);
  const declaration = beside ?? cluster.declaration;
  if (!declaration) return undefined;
  const grantee = { stack: cluster.stack, cluster, declaration, account };
  const takesAssociation = beside !== undefined || newAddonTakes(cluster, "pod_identity_association");
  const add = (fields: Fields): Patch =>
    beside ? addAddonResource(beside, cluster, component, fields) : addAddon(cluster, component, fields);
  const binder: Binder = (via, arn) => {
    if (via === "irsa") return add({ service_account_role_arn: arn, ...settings });
    const withAssociation = { pod_identity_association: [{ role_arn: arn, service_account: name }], ...settings };
    return takesAssociation ? together(enablePodIdentity(cluster, account), add(withAssociation)) : undefined;
  };
  return (needsOwnRole ? grantNewRole : grant)(grantee, rights, takesAssociation, binder);
}

/** Adds a policy to a role in the files. */
export function attachRights({ declaration, attributes, eksctl }: Role, rights: Rights): Patch {
  if (!declaration) return eksctl && switchPolicyOn(eksctl, rights.component);
  const { module, body } = declaration;
  // A role with inline policies of its own removes any other.
  if (typeof rights.policy !== "string" && !body.get("inline_policy").isAbsent)
    return addInlinePolicy(declaration, rights);
  // `managed_policy_arns` would detach a policy that is attached separately.
  if (
    typeof rights.policy === "string" &&
    declaration.type === "aws_iam_role" &&
    !body.get("managed_policy_arns").isAbsent
  )
    return listManagedPolicy(declaration, rights);
  const name = attributes && referTo(declaration, attributes.name, module);
  return name && addPolicy(declaration, rights, name);
}

/** An add-on's only association, which has the right role, is meant for the add-on's own account. */
function renameAssociation({ stack, addon, serviceAccount }: Install, action: string): Patch {
  const [only, ...others] = addon?.setting("pod_identity_association").items() ?? [];
  const role = only && others.length === 0 ? roleNamedBy(stack, only.get("role_arn")) : undefined;
  const name = textOfValue(serviceAccount.name);
  if (!only || !role || name === undefined || roleMay(stack, role, action) === false) return undefined;
  return assign(only.get("service_account"), name);
}

function granteeOf(install: Install): Grantee | undefined {
  const { stack, cluster, serviceAccount } = install;
  const declaration = binderOf(install);
  return declaration && { stack, cluster, declaration, account: serviceAccount };
}

function grant(grantee: Grantee, rights: Rights, prefersPods: boolean, binder: Binder): Patch {
  return firstReuse(grantee, rights.action, binder)?.patch ?? grantNewRole(grantee, rights, prefersPods, binder);
}

function grantNewRole(grantee: Grantee, rights: Rights, prefersPods: boolean, binder: Binder): Patch {
  const { cluster, declaration, account } = grantee;
  if (!cluster) return undefined;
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
