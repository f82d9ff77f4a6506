import { unknown } from "../../../evaluate/build";
import type { Field } from "../../../evaluate/field";
import { and, not, PartialList, type Truth } from "../../../evaluate/truth";
import { type LablabsBehaviour, lablabsBehaviour } from "../../../facts/lablabs-releases";
import { ROUTE53_READS, ROUTE53_WRITE } from "../../../facts/policies";
import { type Stack, subjectOf } from "../../stack";
import { type PublishedCall, publishedCallsOf } from "../../terraform/published";
import { type Policy, tabledPolicy, unknownPolicy, writtenPolicy } from "../policies";
import type { Role } from "../role";
import { membersOf, statementsOf } from "../statements";

export function lablabsRolesOf(stack: Stack): Role[] {
  return publishedCallsOf(stack, "external-dns").items.flatMap((call) => {
    const behaviour = behaviourOf(call);
    if (!behaviour) return [];
    const { declaration } = call;
    return {
      ...subjectOf(declaration),
      label: `the role of ${call.label}`,
      declaration,
      name: unknown(),
      paths: [[]],
      attributes: { arn: [...behaviour.role, "arn"], name: [...behaviour.role, "name"] },
      ownPolicies: () => policiesOf(call),
    };
  });
}

export function behaviourOf({ release }: PublishedCall): LablabsBehaviour | undefined {
  return release && lablabsBehaviour(release.version);
}

/** Whether the module attaches its Route 53 policy, or the user's `irsa_policy` in its place. */
export function attachesPolicy(call: PublishedCall): Truth {
  const [flag, assumes] = [call.argument("irsa_policy_enabled"), call.argument("irsa_assume_role_enabled")];
  if (!flag.isAbsent) return flag.bool(false);
  return not(assumes.bool(behaviourOf(call)?.policyByDefault === "if-written-false"));
}

/** The role or roles, usually of another account, in which external-dns does its work. */
export function assumedRoles(call: PublishedCall): Field {
  return call.argument("irsa_assume_role_arns").or(call.argument("irsa_assume_role_arn"));
}

function policiesOf(call: PublishedCall): PartialList<Policy> {
  const { label, place } = call;
  const custom = call.argument("irsa_policy");
  const own = custom.isAbsent
    ? tabledPolicy(`the Route 53 policy of ${label}`, place, [ROUTE53_WRITE, ...ROUTE53_READS])
    : writtenPolicy(`the policy of ${label}`, custom.keyPlace, statementsOf(custom));
  const assumes = and(
    call.argument("irsa_assume_role_enabled").bool(false),
    assumedRoles(call)
      .items()
      .some(({ isSet }) => isSet),
  );
  return PartialList.concat([
    new PartialList([own]).filter(() => attachesPolicy(call)),
    new PartialList([unknownPolicy(`the role that ${label} assumes`, place)]).filter(() => assumes),
    membersOf(call.argument("irsa_additional_policies")).map((arn) =>
      unknownPolicy(`policy "${arn.name ?? "…"}" of ${label}`, arn.place),
    ),
  ]);
}
