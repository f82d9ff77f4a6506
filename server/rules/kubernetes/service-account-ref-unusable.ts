import { sketch } from "../../evaluate/text";
import { giveRole, roleMeantFor } from "../../fixes/identity/store-account";
import { setChartValue } from "../../fixes/installs/values";
import { correct, remove } from "../../fixes/write";
import { accountLabel } from "../../model/identity/accounts";
import { type UnusableAccount, unusableAccountsOf } from "../../model/identity/borrowed-accounts";
import { unmadeAccountsOf } from "../../model/identity/unmade-accounts";
import { type RolelessMount, rolelessMountsOf } from "../../model/identity/volume-accounts";
import type { Install } from "../../model/installs/installs";
import { accountNameOf } from "../../model/kubernetes/workloads";
import { defineRule, type Fault } from "../rule";

const example = (annotations: string): string => `
  #- store.yaml
  apiVersion: v1
  kind: ServiceAccount
  metadata:
    name: reader
    namespace: books
    annotations: {${annotations}}
  ---
  apiVersion: external-secrets.io/v1
  kind: SecretStore
  metadata:
    name: aws
    namespace: books
  spec:
    provider:
      aws:
        service: SecretsManager
        region: eu-west-1
        auth:
          jwt:
            serviceAccountRef:
              name: reader`;

export const serviceAccountRefUnusable = defineRule({
  id: "service-account-ref-unusable",
  severity: "warning",
  page: () => ({
    summary:
      "A secret store, a volume or a release uses a service account that does not exist or has no role that it can use.",
    why: `With \`auth.jwt\`, external-secrets reads the role from the account's \`eks.amazonaws.com/role-arn\` annotation, and
      exchanges the account's token for it. A Pod Identity association does not count, and an IAM module makes only the role,
      never the account. The store then stays invalid, and none of its secrets is synced. The Secrets Store provider uses the account of the pod: its annotation, or
      with \`usePodIdentity\` its association. An S3 volume with \`authenticationSource: pod\` takes either. A chart with
      \`serviceAccount.create\` false gets no pods until something else makes the account, which an association does not.`,
    exceptions: `Silent when the annotations are not known. An account is missed only when the operator is installed by the same
      cluster's files, and no chart, command or other folder may create it. Suppress it for an account that was made by hand.`,
    symptoms: [
      {
        example: 'error looking up service account books/reader: serviceaccount "reader" not found',
        pattern: /error looking up service account [\w.-]+\/(?<name>[\w.-]+)/,
        cause: "usual",
      },
      {
        example: "an IAM role must be associated with service account reader (namespace: books)",
        pattern: /[Aa]n IAM role must be associated with service account (?<name>[\w.-]+)/,
        cause: "sole",
      },
      {
        example: "aws   6m12s   InvalidProviderConfig   ReadWrite   False",
        pattern: /\bInvalidProviderConfig\b/,
        cause: "usual",
      },
    ],
    outsideTheFiles:
      "`kubectl describe` on the store gives the reason, and on the service account shows its annotations.",
    examples: {
      bad: example(""),
      good: example(' eks.amazonaws.com/role-arn: "arn:aws:iam::730518264907:role/reader" '),
    },
    references: ["https://github.com/external-secrets/external-secrets/blob/main/providers/v1/aws/auth/auth.go"],
  }),
  fixes: {
    "create-service-account": {
      safety: "unsafe",
      description: "Has the chart create the account. Helm refuses one that was made by hand.",
    },
    "match-identity": {
      safety: "unsafe",
      description: "Sets `usePodIdentity` to the way by which the account has its role.",
    },
    "use-operator-identity": {
      safety: "unsafe",
      description:
        "Removes `auth` where it names the operator's own account, so that the store uses its Pod Identity role.",
    },
    "annotate-service-account": {
      safety: "unsafe",
      description:
        "Gives the account the one role that trusts it, and creates the account beside the store if it is missing.",
    },
  },

  *check(stack) {
    yield* unmadeAccountsOf(stack).map(faultOfRelease);
    yield* rolelessMountsOf(stack).map(faultOfMount);
    for (const unusable of unusableAccountsOf(stack)) {
      const { store, auth, reference, account, maker, hasAssociation, isOperators } = unusable;
      yield {
        subject: store,
        at: reference.get("name").place,
        message: `${store.label} gets no credentials, because it borrows ${accountLabel(account)}, ${defectOf(unusable)}.`,
        related: [maker && { at: maker.place, message: "The account is created here." }],
        about: { name: [reference.get("name").string() ?? ""] },
        fixes() {
          if (hasAssociation && isOperators)
            return [
              { id: "use-operator-identity", title: "Remove auth, and use the operator's role", patch: remove(auth) },
            ];
          const role = roleMeantFor(stack, unusable);
          const title = `${maker ? "Annotate" : "Create"} the service account, with ${role?.label ?? ""}`;
          return role && [{ id: "annotate-service-account", title, patch: giveRole(unusable, role) }];
        },
      };
    }
  },
});

function faultOfRelease(install: Install): Fault<"create-service-account"> {
  const { label, values, serviceAccount } = install;
  const path = [...serviceAccount.rolePath.slice(0, -2), "create"];
  return {
    subject: install,
    at: values.get(...path).place,
    message: `${label} does not create ${accountLabel(serviceAccount)}, and neither does its role or anything else, so it gets no pods.`,
    about: { name: [sketch(serviceAccount.name)] },
    fixes: () => [
      {
        id: "create-service-account",
        title: "Have the chart create the account",
        patch: setChartValue(install, path, true),
      },
    ],
  };
}

function faultOfMount({ pod, object, account, needs, flag }: RolelessMount): Fault<"match-identity"> {
  const name = accountNameOf(pod);
  const lacks = { irsa: "role annotation", "pod-identity": "Pod Identity association", any: "role" }[needs ?? "any"];
  const other =
    needs === "irsa"
      ? " Its association counts only with usePodIdentity."
      : " Its annotation counts only without usePodIdentity.";
  const to = String(needs === "irsa");
  return {
    subject: pod.workload,
    at: name.entry ? name.place : pod.workload.place,
    message: `${pod.workload.label} cannot mount ${object.label}, because it runs as ${accountLabel(account)}, which has no ${lacks}.${flag ? other : ""}`,
    related: [{ at: object.place, message: "This is mounted with the pod's own role." }],
    about: { name: [name.string() ?? ""] },
    fixes: () => flag && [{ id: "match-identity", title: `Set usePodIdentity to "${to}"`, patch: correct(flag, to) }],
  };
}

function defectOf({ maker, reference, hasAssociation }: UnusableAccount): string {
  if (!maker && !reference.get("name").is("default")) return "which nothing creates";
  return `which has no role annotation${hasAssociation ? ", and auth.jwt cannot use Pod Identity" : ""}`;
}
