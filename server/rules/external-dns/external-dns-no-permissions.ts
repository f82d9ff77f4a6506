import { EXTERNAL_DNS } from "../../facts/components";
import { route53Grants } from "../../fixes/identity/route53";
import { identityOf } from "../../model/identity/identity";
import { callsRoute53 } from "../../model/identity/route53";
import { type Install, installsOf } from "../../model/installs/installs";
import { addonExample, roleExample } from "../examples";
import { missingRights } from "../identity/no-role";
import { defineRule, type Fault, type FixOffer } from "../rule";

export const externalDnsNoPermissions = defineRule({
  id: "external-dns-no-permissions",
  severity: "warning",
  page: () => ({
    summary: "external-dns runs with no right to change Route 53 records.",
    why: `The pod is \`Running\`, and only its log shows that every call is denied. Neither the EKS add-on nor the chart brings a
      role of its own, and release 1.2.1 of the lablabs module makes a role with no policy unless \`irsa_policy_enabled\` is
      true. Version 6 of the iam module and eks-pod-identity grant no zone unless they are given one, and \`ListHostedZones\`
      counts only on the resource \`*\`. The eks module ignores an add-on's \`pod_identity_association\` before 20.29.0. For a values file with no cluster
      in the files the finding is only info, because Pod Identity leaves no trace there.`,
    exceptions: `Silent for another DNS provider, with access keys or a role to assume, when the pods can borrow a node role that has
      the rights, and when a role, a policy, the nodes or the service account are not in the files.
      An unused role that trusts this very account is reported even with no nodes in the files.`,
    symptoms: [
      {
        example:
          "AccessDenied: User: arn:aws:sts::…:assumed-role/… is not authorized to perform: route53:ListHostedZones",
        pattern:
          /not authorized to perform: route53:(?:ListHostedZones|ListResourceRecordSets|ChangeResourceRecordSets)\b/,
        cause: "sole",
      },
      {
        example: "failed to list hosted zones: operation error Route 53: ListHostedZones, no EC2 IMDS role found",
        pattern:
          /(?:failed to list hosted zones|Route 53: ListHostedZones).{0,300}(?:no EC2 IMDS role found|NoCredentialProviders)/,
        cause: "sole",
      },
    ],
    outsideTheFiles: `The denied ARN names the role in use: a node's role means that the pod got none of its own, so restart it if
      it is older than its annotation or association. Otherwise check the zones that the policy lists, the role's permissions
      boundary and the organisation's service control policies.`,
    examples: {
      bad: addonExample(EXTERNAL_DNS, "most_recent = true"),
      good:
        addonExample(EXTERNAL_DNS, "service_account_role_arn = module.role.arn") +
        roleExample(
          "external_dns_hosted_zone_arns = [var.zone_arn]\n    attach_external_dns_policy   ",
          "external-dns:external-dns",
        ),
    },
    references: ["https://github.com/kubernetes-sigs/external-dns/blob/master/docs/tutorials/aws.md"],
  }),
  fixes: {
    "grant-route53": {
      safety: "unsafe",
      description: `Turns on the lablabs module's policy, and passes it as \`irsa_policy\` where 1.2.1 could not otherwise plan.
        Elsewhere it adds a policy to the role in use, or binds a fitting role. With none, it
        writes a role and binds it by Pod Identity or IRSA. A new policy may change records in every zone: narrow it to yours.`,
    },
  },
  *check(stack) {
    for (const install of installsOf(stack, EXTERNAL_DNS)) {
      if (!callsRoute53(install)) continue;
      const fixes = (): FixOffer<"grant-route53">[] =>
        route53Grants(install).map((patch) => ({
          id: "grant-route53",
          title: "Grant external-dns its Route 53 rights",
          patch,
        }));
      const fault = missingRights(install, fixes);
      if (fault) yield "subject" in fault ? { ...fault, ...ofOwnRole(install) } : fault;
    }
  },
});

/** Where the lablabs module makes the role itself, the fault lies in its call. */
function ofOwnRole(install: Install): Partial<Pick<Fault, "at" | "message" | "related">> {
  const { call, label, place } = install;
  if (!call || identityOf(install).bindings[0]?.role?.declaration !== call.declaration) return {};

  const flag = call.argument("irsa_policy_enabled");
  return {
    at: flag.entry ? flag.keyPlace : place,
    message: `${label} at ${call.release?.version ?? "…"} makes a role with no Route 53 policy, so Route 53 denies it and no record is written.`,
    related: [],
  };
}
