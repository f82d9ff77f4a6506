import { basename } from "node:path/posix";
import {
  canRunTogether,
  contested,
  dnsClaimsBeside,
  type DnsClaim,
  dnsClaimsOf,
} from "../../model/installs/dns-claims";
import type { Install } from "../../model/installs/installs";
import { defineRule } from "../rule";

const release = (name: string, owner: string): string => `
  resource "helm_release" "${name}" {
    name       = "external-dns-${name}"
    repository = "https://kubernetes-sigs.github.io/external-dns"
    chart      = "external-dns"
    version    = "1.19.0"

    values = [yamlencode({
      policy         = "sync"
      txtOwnerId     = "${owner}"
      domainFilters  = ["shop.example.com"]
      serviceAccount = { create = false, name = "dns" }
    })]
  }`;

export const externalDnsOwnerShared = defineRule({
  id: "external-dns-owner-shared",
  severity: "warning",
  page: () => ({
    summary: "Two installs of external-dns have the same owner id and domain, and one deletes records.",
    why: `external-dns marks each record with its \`txtOwnerId\`, which is \`default\` unless it is set. With \`policy: sync\` it
  deletes every record with that mark that its own sources do not ask for, so it deletes the other install's records,
  which the other then creates again.

  Give each install an id of its own. There is no automatic fix: the existing records keep the old id, and the install
  whose id changes no longer updates or deletes them.`,
    exceptions: `The rule is silent when the domains do not overlap, when the two differ in \`txtPrefix\`, zone type or zone filter, when
  the files show different AWS accounts, and when both may be the same release. It is an info when the two lie in
  differently named files of other folders and name no domain. Suppress it if the two never run at once,
  or use accounts that the files do not show.`,
    symptoms: [
      {
        example: 'level=info msg="Desired change: DELETE shop.example.com A"',
        pattern: /Desired change: DELETE /,
        cause: "possible",
      },
    ],
    outsideTheFiles: "Read the owner in the record's TXT entry, and look for another cluster that runs with that id.",
    examples: {
      bad: `${release("blue", "shop")}\n${release("green", "shop")}`,
      good: `${release("blue", "shop-blue")}\n${release("green", "shop-green")}`,
    },
    references: ["https://github.com/kubernetes-sigs/external-dns/issues/3336"],
  }),
  fixes: {},
  *check(stack) {
    const claims = dnsClaimsOf(stack);
    const reported = new Set<DnsClaim>();
    for (const [install, claim] of claims) {
      if (!deletes(install)) continue;
      const isRival = (other: DnsClaim): boolean =>
        contested(claim, other) !== undefined && canRunTogether(claim, other);
      const near = [...claims.values()].find(isRival);
      const far = near ? undefined : dnsClaimsBeside(install).find((other) => isRival(other.claim));
      const rival = near ?? far?.claim;
      if (!rival || reported.has(rival)) continue;
      reported.add(claim);
      const other = far ? `${rival.label} in ${far.folder}` : rival.label;
      const [owner, domain] = [claim.owner, contested(claim, rival) || "every zone"].map(
        (text) => text.split("\0")[0] ?? "",
      );
      const policy = install.values.get("policy");
      // Unlike the environments of one design, two unrelated ones that name no domain may never meet.
      const isUnrelated =
        far && contested(claim, rival) === "" && basename(claim.at.file.path) !== basename(rival.at.file.path);
      yield {
        subject: install,
        severity: isUnrelated ? "info" : undefined,
        at: install.values.get("txtOwnerId").isAbsent && policy.value?.origin ? policy.place : claim.at,
        message: `${install.label} will keep deleting the records of ${other}, as its policy is sync and both have the owner id "${owner}" for ${domain}.`,
        related: [{ at: rival.at, message: "The other install with this owner id." }],
      };
    }
  },
});

function deletes({ values }: Install): boolean {
  return values.get("policy").is("sync") === true;
}
