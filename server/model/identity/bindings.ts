import { stringValue, unknown } from "../../evaluate/build";
import type { Field } from "../../evaluate/field";
import type { Declaration } from "../../evaluate/module";
import { and, Several, type Truth } from "../../evaluate/truth";
import { ROLE_ANNOTATION } from "../../facts/components";
import { allAddonsOf } from "../clusters/addons";
import type { Cluster } from "../clusters/clusters";
import { clusterNamedBy, clusterReachedBy } from "../clusters/links";
import { concept, type Deployment, type Subject, subjectOf } from "../deployment";
import { type Install, possibleInstallsOf } from "../installs/installs";
import { resourcesOf } from "../terraform/declarations";
import { type PublishedCall, publishedCallsOf } from "../terraform/published";
import { isSameAccount, serviceAccountsOf, valueOr } from "./accounts";
import { type Role, roleNamedBy, rolesOf } from "./roles";
import type { AccountName } from "./trust";

/** What gives a service account a role: the IRSA annotation, or a Pod Identity association. */
export interface Binding extends Subject, AccountName {
  readonly via: "irsa" | "pod-identity";
  /** False when an unknown switch or value decides whether it is there. */
  readonly isCertain: boolean;
  readonly cluster?: Cluster;
  /** Missing when the role is not in view. */
  readonly role?: Role;
  /** The install whose own settings make it. */
  readonly install?: Install;
}

export const annotationsOf = concept((deployment: Deployment): Several<Binding> =>
  Several.concat([
    possibleInstallsOf(deployment).flatMap((install) => {
      const { label, place, declaration, cluster, serviceAccount } = install;
      const { namespace, name, roleArn, isCreated } = serviceAccount;
      const isCertain = install.isCertain && isCreated === true;
      return annotation(deployment, roleArn, {
        label,
        place,
        declaration,
        cluster,
        namespace,
        name,
        isCertain,
        install,
      });
    }),
    serviceAccountsOf(deployment).flatMap(
      ({ object: { label, place, declaration, cluster }, namespace, name, roleArn }) =>
        annotation(deployment, roleArn, { label, place, declaration, cluster, namespace, name, isCertain: true }),
    ),
    resourcesOf(deployment, "kubernetes_annotations")
      .filter(({ body }) => body.get("kind").is("ServiceAccount"))
      .flatMap((resource) => patchedAnnotation(deployment, resource)),
  ]),
);

export const associationsOf = concept((deployment: Deployment): Several<Binding> =>
  Several.concat([
    resourcesOf(deployment, "aws_eks_pod_identity_association").map((resource) => {
      const role = roleNamedBy(deployment, resource.body.get("role_arn"));
      return association(deployment, subjectOf(resource), (key) => resource.body.get(key), role);
    }),
    // What cannot be read of releases and manifests hides no association.
    new Several(possibleInstallsOf(deployment).items, allAddonsOf(deployment).isComplete).flatMap(installAssociations),
    publishedCallsOf(deployment, "pod-identity").flatMap((call) => moduleAssociations(deployment, call)),
    publishedCallsOf(deployment, "eks", "karpenter").flatMap((call) => karpenterAssociation(deployment, call)),
  ]),
);

export const boundRolesOf = concept(
  (deployment: Deployment): ReadonlySet<Role> =>
    new Set([...annotationsOf(deployment), ...associationsOf(deployment)].flatMap(({ role }) => role ?? [])),
);

/** Whether a binding is for this account. Two clusters that are both in view must be the same one. */
export function isFor(binding: Binding, account: AccountName, cluster: Cluster | undefined): Truth {
  return and(!binding.cluster || !cluster || binding.cluster === cluster, isSameAccount(binding, account));
}

function annotation(deployment: Deployment, roleArn: Field, account: Omit<Binding, "via">): Several<Binding> {
  if (roleArn.isSet === false) return new Several([]);
  const isWritten = roleArn.isSet === true || roleArn.entry?.written !== undefined;
  const isCertain = account.isCertain && isWritten && account.declaration?.isCertain !== false;
  const place = roleArn.entry?.written ? roleArn.keyPlace : account.place;
  return new Several([{ ...account, via: "irsa", place, isCertain, role: roleNamedBy(deployment, roleArn) }]);
}

function patchedAnnotation(deployment: Deployment, resource: Declaration): Several<Binding> {
  const metadata = resource.body.block("metadata");
  return annotation(deployment, resource.body.get("annotations", ROLE_ANNOTATION), {
    ...subjectOf(resource),
    cluster: clusterReachedBy(deployment, resource, "kubernetes"),
    namespace: valueOr(metadata.get("namespace"), stringValue("default")),
    name: valueOr(metadata.get("name"), unknown()),
    isCertain: true,
  });
}

function association(
  deployment: Deployment,
  subject: Subject,
  setting: (key: string) => Field,
  role: Role | undefined,
): Binding {
  return {
    ...subject,
    via: "pod-identity",
    isCertain: subject.declaration?.isCertain !== false,
    cluster: clusterNamedBy(deployment, setting("cluster_name")),
    namespace: valueOr(setting("namespace"), unknown()),
    name: valueOr(setting("service_account"), unknown()),
    // The pod then gets the rights of a second role.
    role: setting("target_role_arn").isAbsent ? role : undefined,
  };
}

function installAssociations(install: Install): Several<Binding> {
  const { deployment, label, declaration, cluster, namespace, isCertain, addon, call } = install;
  const shared = { via: "pod-identity", label, declaration, cluster, namespace, isCertain, install } as const;
  const written = addon?.setting("pod_identity_association");
  if (written) {
    const { items, isComplete } = written.items();
    const bindings = items.map((item) => ({
      ...shared,
      place: written.keyPlace,
      name: valueOr(item.get("service_account"), unknown()),
      role: roleNamedBy(deployment, item.get("role_arn")),
    }));
    const rest = { ...shared, place: written.keyPlace, name: install.serviceAccount.name, isCertain: false };
    return new Several<Binding>(isComplete ? bindings : [...bindings, rest]);
  }
  const flag = call?.declaration.body.get("pod_identity_role_create");
  if (!flag || flag.bool(false) === false) return new Several([]);
  const { name } = install.serviceAccount;
  return new Several([{ ...shared, place: flag.keyPlace, name, isCertain: isCertain && flag.bool(false) === true }]);
}

function moduleAssociations(deployment: Deployment, call: PublishedCall): Several<Binding> {
  const { declaration, label } = call;
  const defaults = declaration.body.get("association_defaults");
  const written = declaration.body.get("associations");
  const role = controllerRoleOf(deployment, call);
  const bind = (own: Field): Binding =>
    association(
      deployment,
      { label, declaration, place: own.keyPlace },
      (key) => own.get(key).or(defaults.get(key)),
      role,
    );
  const { items, isComplete } = written.entries();
  const rest = isComplete ? [] : [{ ...bind(written.holding(unknown())), role, isCertain: false }];
  return new Several([...items.map(bind), ...rest]).map((binding) =>
    call.isEnabled ? binding : { ...binding, isCertain: false },
  );
}

function karpenterAssociation(deployment: Deployment, call: PublishedCall): Several<Binding> {
  const flags = [
    call.setting("create_pod_identity_association").bool(false),
    call.declaration.body.get("enable_pod_identity").bool(true),
    call.declaration.body.get("create_iam_role").bool(true),
    call.isEnabled,
  ];
  const isMade = and(...flags);
  if (isMade === false) return new Several([]);
  const binding = association(
    deployment,
    subjectOf(call.declaration),
    (key) => call.setting(key),
    controllerRoleOf(deployment, call),
  );
  return new Several([{ ...binding, isCertain: binding.isCertain && isMade === true }]);
}

function controllerRoleOf(deployment: Deployment, call: PublishedCall): Role | undefined {
  return rolesOf(deployment).find(({ declaration, trust }) => declaration === call.declaration && trust);
}
