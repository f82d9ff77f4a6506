import { accountLabel } from "../../model/identity/accounts";
import { forgottenRoleOf, identityOf } from "../../model/identity/identity";
import type { Install } from "../../model/installs/installs";
import type { Fault, Notice } from "../rule";

/** The finding for an install that has no role of its own, and whose nodes lend it none that allows the action. */
export function missingRole<FixId extends string>(
  install: Install,
  action: string,
  effect: string,
  fixes: Fault<FixId>["fixes"],
): Fault<FixId> | Notice | undefined {
  const { cluster, component, label, place } = install;
  const identity = identityOf(install);
  if (identity.via !== "node-role") return undefined;
  const at = identity.account?.object.place ?? place;
  if (!cluster && install.via === "values-file") {
    const message = `These values give ${component} no IAM role, so unless Pod Identity or the nodes' role gives it rights, ${effect}.`;
    return identity.isBound() === false ? { subject: install, at, severity: "info", message, fixes } : undefined;
  }
  const may = identity.may(action);
  if (may === undefined) {
    const forgotten = forgottenRoleOf(install);
    if (forgotten && identity.isBound() === false) {
      const message = `${causeOf(install)}, although ${forgotten.label} was made for it, so unless the nodes' role gives it rights, ${effect}.`;
      return {
        subject: install,
        at,
        message,
        related: [{ at: forgotten.place, message: "Nothing binds this role." }],
        fixes,
      };
    }
    return {
      unchecked: at,
      message: `${label} names no IAM role, and whether it gets its rights in another way is not known.`,
    };
  }
  if (may) return undefined;
  const nodes =
    identity.roles.length > 0
      ? `the nodes' role does not allow ${action}`
      : "its pods cannot borrow such rights from a node";
  return {
    subject: install,
    at,
    message: `${causeOf(install)}, and ${nodes}, so ${effect}.`,
    related: [
      { at: place, message: "The pods that use this service account." },
      ...identity.roles.map((role) => ({ at: role.place, message: "The role that the pods get instead." })),
    ],
    fixes,
  };
}

function causeOf({ label, addon, serviceAccount }: Install): string {
  const key = "pod_identity_association";
  const release = addon?.own.get(key).isAbsent === false && !addon.reads(key) && addon.call?.release;
  return release
    ? `Release ${release.version} ignores the ${key} of ${label}`
    : `${label} runs as ${accountLabel(serviceAccount)} with no IAM role`;
}
