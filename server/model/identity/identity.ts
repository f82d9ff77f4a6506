import type { Field } from "../../evaluate/field";
import { valuesWithin } from "../../evaluate/inspect";
import { and, or, perhaps, Several, some, type Truth } from "../../evaluate/truth";
import type { Cluster } from "../clusters/clusters";
import { fargateProfilesOf } from "../clusters/fargate";
import { reachesMetadata } from "../clusters/metadata";
import { type NodeGroup, nodeGroupsOf } from "../clusters/node-groups";
import { concept, type Deployment } from "../deployment";
import type { Install } from "../installs/installs";
import { foreignCallsOf } from "../terraform/foreign";
import {
  annotationsOf,
  associationsOf,
  type Binding,
  isFor,
  isSameAccount,
  type ServiceAccount,
  serviceAccountsOf,
} from "./bindings";
import { runsCommand } from "./commands";
import { mayBeBoundElsewhere } from "./elsewhere";
import { karpenterNodeRolesOf } from "./node-roles";
import { roleMay } from "./rights";
import { type Role, roleNamedBy, rolesOf } from "./roles";

/** How an install's pods get AWS credentials, and what those allow. */
export interface Identity {
  /** `keys` are credentials of its own. With `node-role` no binding is in view, and the pods can only borrow. */
  readonly via: Binding["via"] | "keys" | "node-role" | "unknown";
  /** The service account, where it is in view and the install does not make it. */
  readonly account?: ServiceAccount;
  /** Those that are surely for its service account. */
  readonly bindings: readonly Binding[];
  /** The roles in view that it gets: the bound ones, or else those of the nodes that it can reach. */
  readonly roles: readonly Role[];
  may(action: string): Truth;
}

/** A role that pods may get. */
interface Source {
  readonly role: Role | undefined;
  readonly isReached: Truth;
}

const KEY_NAMES =
  /^AWS_(ACCESS_KEY_ID|SHARED_CREDENTIALS_FILE|CONFIG_FILE|PROFILE|ROLE_ARN)$|^iam\.amazonaws\.com\/role$/;
const ENVIRONMENTS = ["env", "extraEnv", "extraEnvVars", "controller.env", "podAnnotations"];
const SECRETS = [
  "envFrom",
  "envSecretName",
  "extraEnvVarsSecret",
  "controller.envFrom",
  "awsAccessSecret",
  "aws.credentials.accessKey",
  "aws.credentials.secretName",
  "aws.credentials.accessKeyIDSecretRef",
];

export const identityOf = concept((install: Install): Identity => {
  const { deployment, serviceAccount, cluster, values } = install;
  const all = Several.concat([annotationsOf(deployment), associationsOf(deployment)]);
  const judged = all.items.map((binding) => ({ binding, applies: appliesTo(binding, install) }));
  const bindings = judged.filter(({ applies }) => applies).map(({ binding }) => binding);
  const account = serviceAccount.isCreated ? undefined : accountInView(install);
  const hasKeys = hasOwnKeys(values);
  const isHidden =
    hasKeys !== false ||
    (!serviceAccount.isCreated && !account) ||
    judged.some(({ binding, applies }) => binding.install === install && applies === undefined);
  const borrowed = bindings.length > 0 ? new Several<Source>([]) : nodeSources(install);
  const bound = judged.map(({ binding, applies }) => ({ role: binding.role, isReached: applies }));
  const sources = Several.concat([
    new Several(bound, bindings.length > 0 ? hasKeys === false : all.isComplete && !isHidden),
    borrowed,
  ]);
  const mayGetMore = (): boolean =>
    bindings.length === 0 && (mayBeBoundUnseen(install) || mayBeBoundElsewhere(deployment, serviceAccount, cluster));
  return {
    via: hasKeys ? "keys" : (bindings[0]?.via ?? (isHidden ? "unknown" : "node-role")),
    account,
    bindings,
    roles: [...new Set(sources.items.flatMap(({ role, isReached }) => (isReached && role) || []))],
    may(action) {
      const inView = sources.some(
        ({ role, isReached }) => isReached !== false && and(isReached, role && roleMay(deployment, role, action)),
      );
      return inView === false && mayGetMore() ? undefined : inView;
    },
  };
});

function appliesTo(binding: Binding, install: Install): Truth {
  const isOwnAnnotation = binding.install === install && binding.via === "irsa";
  // The account that another install makes is that install's own.
  if (!isOwnAnnotation && binding.install && binding.install !== install && install.serviceAccount.isCreated)
    return false;
  const applies = isOwnAnnotation || isFor(binding, install.serviceAccount, install.cluster);
  return binding.isCertain ? applies : perhaps(applies);
}

function accountInView({ deployment, serviceAccount, cluster }: Install): ServiceAccount | undefined {
  return serviceAccountsOf(deployment).items.find(
    (account) =>
      isSameAccount(account, serviceAccount) &&
      (!account.object.cluster || !cluster || account.object.cluster === cluster),
  );
}

function hasOwnKeys(values: Field): Truth {
  const at = (path: string): Field => values.get(...path.split("."));
  const namesKey = ({ value }: Field): Truth =>
    value !== undefined &&
    (value.kind === "unknown"
      ? undefined
      : [...valuesWithin(value)].some((part) => part.kind === "string" && KEY_NAMES.test(part.value)));
  const isGiven = (field: Field): Truth => (field.value?.kind === "list" ? field.value.items.length > 0 : field.isSet);
  return or(some(ENVIRONMENTS.map(at), namesKey), some(SECRETS.map(at), isGiven));
}

/** A command, or a module that cannot be read, may bind the account. */
function mayBeBoundUnseen({ deployment }: Install): boolean {
  return (
    runsCommand(deployment, /iamserviceaccount|pod-?identity-?association|role-arn/) ||
    foreignCallsOf(deployment).some(({ source }) => /pod.?identity|irsa|service.?account/i.test(source))
  );
}

function nodeSources({ deployment, cluster, values }: Install): Several<Source> {
  if (!cluster) return Several.unknown();
  const groups = nodeGroupsOf(cluster);
  const onHost = values.get("hostNetwork").or(values.get("controller", "hostNetwork")).bool(false);
  const karpenter = karpenterNodeRolesOf(deployment);
  const sources = [
    ...groups.items.map((nodes) => ({
      role: roleOfNodes(deployment, nodes),
      isReached: or(onHost, reachesMetadata(nodes)),
    })),
    ...karpenter.map((role) => ({ role, isReached: undefined })),
  ];
  const isComplete =
    groups.items.length > 0 ? groups.isComplete || karpenter.length > 0 : groups.isComplete && needsNoNodes(cluster);
  return new Several(sources, isComplete);
}

/** A cluster with nothing to run pods on gets its nodes somewhere out of view. */
function needsNoNodes(cluster: Cluster): boolean {
  return cluster.isAutoMode === true || fargateProfilesOf(cluster).isEmpty === false;
}

function roleOfNodes(deployment: Deployment, nodes: NodeGroup): Role | undefined {
  const given = nodes.setting(nodes.form === "resource" ? "node_role_arn" : "iam_role_arn");
  return rolesOf(deployment).find((role) => role.nodes === nodes) ?? roleNamedBy(deployment, given);
}
