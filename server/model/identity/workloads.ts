import type { Field } from "../../evaluate/field";
import { sameText, textOfValue } from "../../evaluate/text";
import { componentFacts } from "../../facts/components";
import { mayShareCluster } from "../clusters/links";
import type { Install } from "../installs/install";
import { installsOf } from "../installs/installs";
import { type KubernetesObject, objectsOf } from "../kubernetes/objects";
import { STORE_KINDS } from "../secrets/stores";
import { cached, type Stack } from "../stack";
import { serviceAccountsOf } from "./accounts";
import { annotationsOf, associationsOf, type Binding, isFor } from "./bindings";
import { OWN_ACCESS } from "./pod-calls";
import type { AccountName } from "./trust";

/** A workload that runs as `default`, although an account that is evidently for it has a role and no other user. */
export interface UnusedRole {
  readonly workload: KubernetesObject | Install;
  readonly binding: Binding;
  readonly account: string;
  /** Where the workload would name it. */
  readonly slot: Field;
}

const WORKLOADS = ["Deployment", "StatefulSet", "DaemonSet", "Job", "CronJob", "Pod"];

export function unusedRolesOf(stack: Stack): UnusedRole[] {
  const bindings = [...annotationsOf(stack), ...associationsOf(stack)].filter(
    (each) => each.isCertain && !each.install,
  );
  if (bindings.length === 0) return [];

  const workloads = objectsOf(stack, ...WORKLOADS).items;
  return serviceAccountsOf(stack).items.flatMap((own) => {
    const account = textOfValue(own.name);
    const binding = bindings.find(
      (each) => isFor(each, own, own.object.cluster) || each.place === own.roleArn.keyPlace,
    );
    if (!binding || account === undefined || account === "default" || mayHaveUser(stack, own)) return [];

    const workload = workloads.find((each) => isMeantFor(each, own.object, account));
    if (workload) return { workload, binding, account, slot: accountSlotOf(workload) };
    const release = installsOf(stack).items.find((each) => runsAsDefault(each, own, account));
    return release ? { workload: release, binding, account, slot: release.values.get("serviceAccount", "name") } : [];
  });
}

/** The accounts whose tokens secret stores use. */
const borrowedNamesOf = cached((stack: Stack) => {
  const path = ["spec", "provider", "aws", "auth", "jwt", "serviceAccountRef", "name"];
  return new Set(objectsOf(stack, ...STORE_KINDS).items.map((store) => store.at(path).string()));
});

function isMeantFor(workload: KubernetesObject, account: KubernetesObject, name: string): boolean {
  const [here, there] = [workload.namespace, account.namespace.value];
  const isBeside = there ? here.is(there) === true : here.isAbsent || (account.isTyped && here.is("default") === true);
  const isLikely = workload.name.is(stemOf(name)) === true || isToldOfAws(workload);
  const isPlain = !workload.isPatch && accountSlotOf(workload).isAbsent;
  return isLikely && isBeside && isPlain && mayShareCluster(workload.cluster, account.cluster);
}

function stemOf(name: string): string {
  return name.replace(/-(sa|service-?account)$/, "");
}

/** Its environment names something of AWS's, and holds no keys. */
function isToldOfAws(workload: KubernetesObject): boolean {
  const below = (fields: readonly Field[], key: string): Field[] =>
    fields.flatMap((field) => workload.at([key], field).items().items);
  const spec = accountSlotOf(workload).parent;
  const containers = below(spec ? [spec] : [], "containers");
  const names = below(containers, "env").map((variable) => variable.get("name").string() ?? "");
  const hasKeys = below(containers, "envFrom").length > 0 || names.some((name) => OWN_ACCESS.test(name));
  return !hasKeys && names.some((name) => /(^|_)(S3|SQS|SNS|DYNAMODB|DDB)_/.test(name));
}

/** A chart that neither makes an account nor is told of one runs as `default`. */
function runsAsDefault({ values, release, namespace, component }: Install, own: AccountName, name: string): boolean {
  const account = values.get("serviceAccount");
  const isUntold =
    account.get("create").bool(true) === false &&
    account.entries().items.length === 1 &&
    !componentFacts(component)?.rights;
  return isUntold && sameText(release, stemOf(name)) === true && sameText(namespace, own.namespace) === true;
}

function accountSlotOf(workload: KubernetesObject): Field {
  const job = workload.kind === "CronJob" ? ["spec", "jobTemplate"] : [];
  const pod = workload.kind === "Pod" ? ["spec"] : [...job, "spec", "template", "spec"];
  return workload.at([...pod, "serviceAccountName"]).or(workload.at([...pod, "serviceAccount"]));
}

/** Whether a workload, a chart or a secret store in the files may run as an account of this name. */
export function mayHaveUser(stack: Stack, { name }: AccountName): boolean {
  const account = textOfValue(name);
  return (
    account === undefined ||
    borrowedNamesOf(stack).has(account) ||
    objectsOf(stack, ...WORKLOADS).items.some((workload) => accountSlotOf(workload).is(account) !== false) ||
    installsOf(stack).items.some(({ serviceAccount }) => sameText(serviceAccount.name, account))
  );
}
