import { sameText, textOfValue } from "../../evaluate/text";
import type { Value } from "../../evaluate/value";
import type { Cluster } from "../clusters/clusters";
import { possibleInstallsOf } from "../installs/installs";
import type { Stack, Survey } from "../stack";
import { annotationsOf, associationsOf } from "./bindings";
import type { AccountName } from "./trust";

export const POD_IDENTITY_AGENT = "eks-pod-identity-agent";

/** Something that another root puts into a cluster. What is missing is unknown. */
interface Placed {
  /** That root makes the cluster too, which so is not one that this root makes. */
  readonly isOnOwnCluster: boolean;
}

interface BoundAccount extends Placed {
  readonly namespace?: string;
  readonly name?: string;
}

const BINDINGS: Survey<BoundAccount> = {
  words: ["pod_identity_association", "eks-pod-identity/", "aws-eks-pod-identity", "kubernetes_annotations"],
  ask: (stack) => {
    const patches = annotationsOf(stack).items.filter(
      ({ declaration }) => declaration?.type === "kubernetes_annotations",
    );
    return (
      [...associationsOf(stack), ...patches]
        .map(({ namespace, name, cluster }) => ({
          namespace: textOfValue(namespace),
          name: textOfValue(name),
          isOnOwnCluster: cluster !== undefined,
        }))
        // A module that nothing calls would bind every account.
        .filter(({ name }) => name !== undefined || stack.root.isRoot)
    );
  },
};

const AGENTS: Survey<Placed> = {
  words: ["pod-identity-agent"],
  ask: (stack) =>
    possibleInstallsOf(stack)
      .items.filter(({ component }) => component === POD_IDENTITY_AGENT)
      .map(({ cluster }) => ({ isOnOwnCluster: cluster !== undefined })),
};

export function mayBeBoundElsewhere(stack: Stack, account: AccountName, cluster: Cluster | undefined): boolean {
  const mayBe = (value: Value, text: string | undefined): boolean =>
    text === undefined || sameText(value, text) !== false;
  for (const { answer } of stack.elsewhere(BINDINGS)) {
    const mayShareCluster = !cluster || !answer.isOnOwnCluster;
    if (mayShareCluster && mayBe(account.namespace, answer.namespace) && mayBe(account.name, answer.name)) return true;
  }
  return false;
}

export function mayGetAgentElsewhere({ stack }: Cluster): boolean {
  return [...stack.elsewhere(AGENTS)].some(({ answer }) => !answer.isOnOwnCluster);
}
