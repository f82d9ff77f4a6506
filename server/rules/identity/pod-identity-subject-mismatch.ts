import type { Field } from "../../evaluate/field";
import { renameAccount } from "../../fixes/identity/trust";
import { accountLabel, serviceAccountsOf } from "../../model/identity/accounts";
import { associationsOf, type Binding } from "../../model/identity/bindings";
import { strayAssociationFor, strayAssociationOf } from "../../model/identity/strays";
import type { AccountName } from "../../model/identity/trust";
import { mayHaveUser } from "../../model/identity/workloads";
import { renamingOf } from "../../model/installs/account";
import { installsOf } from "../../model/installs/installs";
import type { Subject } from "../../model/stack";
import { defineRule, type Fault } from "../rule";
import { karpenterExample } from "./examples";
import { NO_USER } from "./no-role";

export const podIdentitySubjectMismatch = defineRule({
  id: "pod-identity-subject-mismatch",
  severity: "warning",
  page: () => ({
    summary: "A Pod Identity association names another service account than the one that its workload runs as.",
    why: `An association matches a namespace and a name exactly, and EKS takes one for an account that does not exist. The pods then get
      no role, and call AWS as the node. A chart names its account after the release, and Karpenter's submodule assumes
      \`kube-system:karpenter\`. For an add-on, EKS refuses any account but the add-on's own.`,
    exceptions: `An association counts as meant for a workload if it lies in its add-on, comes from Karpenter's submodule, has a role
      with that controller's own policy, or has the same name in another namespace or nearly the same name. Silent when anything
      in the files runs as the account that it names, when the workload has another role, and when a name is not known.
      Only an info for an account that names no namespace, if nothing in the files runs as it.`,
    symptoms: [
      {
        example: "Service account amazon-cloudwatch in pod identity configuration is not supported for addon",
        pattern: /in pod identity configuration is not supported for addon/,
        cause: "sole",
      },
      {
        example: "assumed-role/main-eks-node-group/i-0a1b2c3d is not authorized to perform: ec2:DescribeInstanceTypes",
        pattern: /\/i-\w{1,20} is not authorized to perform|NoCredentialProviders|no EC2 IMDS role found/,
        cause: "possible",
      },
    ],
    outsideTheFiles:
      "Compare `aws eks list-pod-identity-associations` with the pod's namespace and `serviceAccountName`. A pod that is older than its association needs a restart.",
    examples: { bad: karpenterExample({ namespace: "karpenter" }), good: karpenterExample() },
    references: ["https://docs.aws.amazon.com/eks/latest/userguide/pod-id-association.html"],
  }),
  fixes: {
    "associate-service-account": {
      safety: "unsafe",
      description:
        "Puts the real account in the association. Its pods then really get the role, once they are restarted.",
    },
  },

  *check(stack) {
    if (associationsOf(stack).items.length === 0) return;
    const faults = new Map<Binding, Fault<"associate-service-account">>();
    for (const install of installsOf(stack)) {
      const stray = strayAssociationOf(install);
      if (stray && !faults.has(stray))
        faults.set(stray, mismatch(stray, install, install.serviceAccount, renamingOf(install)));
    }
    for (const account of serviceAccountsOf(stack)) {
      const stray = strayAssociationFor(stack, account);
      if (!stray || faults.has(stray)) continue;
      const fault = mismatch(stray, account.object, account);
      // An account that fell into `default` says nothing of where the pods run.
      const isIdle = account.object.namespace.isSet === false && !mayHaveUser(stack, account);
      faults.set(stray, isIdle ? { ...fault, severity: "info", message: `${fault.message} ${NO_USER}` } : fault);
    }
    yield* faults.values();
  },
});

/** `name` is where a chart's values rename the account. */
function mismatch(
  association: Binding,
  user: Subject,
  account: AccountName,
  name?: Field,
): Fault<"associate-service-account"> {
  const { settings, install, label, place } = association;
  const wrong = [settings?.name, settings?.namespace].find(
    (field, index) => field?.entry && field.is(index === 0 ? account.name : account.namespace) === false,
  );
  const [named, real] = [accountLabel(association), accountLabel(account)];
  return {
    subject: association,
    at: name?.is(association.name) === false ? name.place : (wrong?.keyPlace ?? place),
    message: install?.addon
      ? `${label} has an association for ${named}, but runs as ${real}, so EKS refuses it.`
      : `${label} gives its role to ${named}, not to ${real}, so the pods of ${user.label} get none.`,
    related: [
      { at: user.place, message: `The pods run as ${real}.` },
      { at: wrong?.keyPlace ?? place, message: "The association." },
    ],
    fixes: () => [
      {
        id: "associate-service-account",
        title: `Associate the role with ${real}`,
        patch: settings && renameAccount(settings, association, account),
      },
    ],
  };
}
