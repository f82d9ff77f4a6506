import { distinctBy } from "../../common/collections";
import type { Field } from "../../evaluate/field";
import { segmentsOf, sketch } from "../../evaluate/text";
import { PartialList } from "../../evaluate/truth";
import type { Reference } from "../../evaluate/value";
import { isStandIn } from "../../schema/mismatch";
import { type Cluster, clustersOf } from "../clusters/clusters";
import { clusterNamedBy } from "../clusters/links";
import { regionOf } from "../clusters/region";
import type { Mistake } from "../mistake";
import type { Stack } from "../stack";
import { annotationsOf, type Binding, boundRolesOf } from "./bindings";
import type { Role } from "./role";
import { rolesOf } from "./roles";
import { type Federation, plainTest, SUBJECT_PREFIX, subjectIn } from "./trust";

const ISSUER = /oidc\.eks\.([a-z\d-]+)\.amazonaws\.com\/id\/(\w+)/;
const REFUSED = "so STS refuses the tokens that it is meant for";

/** Trust policies that name an issuer or an account in a way that fits no cluster's tokens. */
export function trustMistakesOf(stack: Stack): Mistake[] {
  return rolesOf(stack).flatMap((role) =>
    (role.trust?.().federations.items ?? []).flatMap((federation) => [
      ...providersOf(federation).flatMap((field) => providerMistake(role, field) ?? []),
      ...differingIssuers(role, federation),
      ...keysOfNoIssuer(role, federation),
      // Where the role is bound, `irsa-subject-mismatch` can name the right subject.
      ...(boundRolesOf(stack).has(role) ? [] : incompleteSubjects(role, federation)),
    ]),
  );
}

function providersOf({ statement, issuers }: Federation): readonly Field[] {
  return statement?.principals("Federated").items ?? issuers.filter(({ name }) => name?.endsWith("provider_arn"));
}

function providerMistake(subject: Role, field: Field): Mistake | undefined {
  if (!field.value) return undefined;
  const { reference } = field;
  const isOfCluster =
    reference?.target.type === "aws_eks_cluster" || /^cluster_(iam_role_)?arn$/.test(attributeOf(reference));
  const isUrl = reference?.target.type === "aws_iam_openid_connect_provider" && attributeOf(reference) === "url";
  if (isOfCluster || isUrl || /^(https:\/\/)?oidc\.eks\./.test(sketch(field.value))) {
    const path = reference && (isUrl ? ["arn"] : reference.target.kind === "module" && ["oidc_provider_arn"]);
    const problem = `has a Federated principal that is not the ARN of an OpenID provider, ${REFUSED}`;
    return { subject, field, problem, cure: path ? { refer: { target: reference.target, path } } : undefined };
  }
  const text = segmentsOf(field.value)
    .map((part) => (typeof part === "string" ? part : startOfAttribute(part.reference)))
    .join("");
  if (!/:oidc-provider\/(https:\/\/|arn:)/.test(text)) return undefined;
  const problem = `names its OpenID provider with more than the bare issuer after oidc-provider/, ${REFUSED}`;
  return { subject, field, problem, cure: { replace: "oidc-provider/https://", by: "oidc-provider/" } };
}

function attributeOf(reference: Reference | undefined): string {
  return String(reference?.path.at(-1) ?? "");
}

function startOfAttribute(reference: Reference | undefined): string {
  const attribute = attributeOf(reference);
  if (attribute === "issuer" || attribute === "cluster_oidc_issuer_url") return "https://";
  return attribute === "oidc_provider_arn" ? "arn:" : "…";
}

function writtenIssuerIn({ value }: Field): RegExpExecArray | undefined {
  const found = ISSUER.exec(value ? sketch(value) : "") ?? undefined;
  return found && !isStandIn(found[2] ?? "") ? found : undefined;
}

function differingIssuers(subject: Role, { statement }: Federation): Mistake[] {
  const [principal, ...others] = statement?.principals("Federated").items ?? [];
  const [by] = (principal && others.length === 0 && writtenIssuerIn(principal)) || [];
  if (by === undefined) return [];
  return (statement?.conditions().items ?? []).flatMap(({ key: field, test = "" }): Mistake | [] => {
    const [replace = by] = writtenIssuerIn(field) ?? [];
    if (replace.toLowerCase() === by.toLowerCase() || !/^String(Equals|Like)$/.test(test)) return [];
    const problem = `has a condition on another issuer than that of its principal, ${REFUSED}`;
    return { subject, field, problem, cure: { replace, by } };
  });
}

function keysOfNoIssuer(subject: Role, { statement }: Federation): Mistake[] {
  return (statement?.conditions().items ?? []).flatMap(({ key: field }): Mistake | [] => {
    const [first] = field.value ? segmentsOf(field.value) : [];
    const attribute = typeof first === "object" ? attributeOf(first.reference) : "";
    const problem = `has a condition key that begins with the cluster's ${attribute.replace("cluster_", "")} and not its issuer, ${REFUSED}`;
    return /^(cluster_)?endpoint$|^cluster_(name|id|arn)$/.test(attribute) ? { subject, field, problem } : [];
  });
}

function incompleteSubjects(subject: Role, { subjectLists }: Federation): Mistake[] {
  return subjectLists.items.flatMap((list) =>
    list.values.items().items.flatMap((field): Mistake | [] => {
      const text = sketch(subjectIn(list, field));
      const account = text.startsWith(SUBJECT_PREFIX) ? text.slice(SUBJECT_PREFIX.length) : "";
      if (!/^[a-z\d][a-z\d./-]*$/.test(account) || !plainTest(list)?.match(/^String(Equals|Like)$/)) return [];
      const problem = `trusts "${account}", which is not of the form NAMESPACE:NAME, ${REFUSED}`;
      const cure = account.includes("/") ? { replace: account, by: account.replace("/", ":") } : undefined;
      return { subject, field, problem, cure };
    }),
  );
}

/** Service accounts whose role trusts only the issuers of other clusters. */
export function foreignIssuersOf(stack: Stack): Mistake[] {
  return annotationsOf(stack).items.flatMap((binding): Mistake | [] => {
    const { role, cluster, isCertain, place } = binding;
    const federations = isCertain && cluster ? role?.trust?.().federations : undefined;
    const providers = federations?.isComplete ? federations.items.map(providersOf) : [];
    const others = providers.flat().map((field) => cluster && otherIssuerIn(field, cluster));
    const [[field], [other]] = [providers.flat(), others];
    if (!role || !field || !other || others.includes(undefined) || providers.some(({ length }) => length === 0))
      return [];
    return {
      subject: role,
      field,
      problem: `trusts only the issuer of ${other}, so STS refuses the tokens of ${binding.label} on ${cluster?.label ?? ""}`,
      related: { at: place, message: "The account is given the role here." },
    };
  });
}

/** Roles that trust an issuer which is written out, in the root that makes their cluster. It may have been copied from that. */
export function writtenIssuersOf(stack: Stack): Mistake[] {
  const mistakes = annotationsOf(stack).items.flatMap(({ role, cluster, isCertain }): Mistake | [] => {
    const made = cluster?.declaration;
    if (!isCertain || !role || !made || made.kind === "data" || made.module.root !== role.declaration?.module.root)
      return [];
    const providers = role.trust?.().federations.flatMap((each) => new PartialList(providersOf(each)));
    const [field] = providers?.items ?? [];
    const isWritten = (each: Field): boolean => !!writtenIssuerIn(each) && !otherIssuerIn(each, cluster);
    if (!field || !providers?.every(isWritten)) return [];
    const problem = `trusts an issuer that is written out, and ${cluster.label} gets a new one whenever it is created. Refer to the cluster's own`;
    return { subject: role, field, problem, severity: "info" };
  });
  return distinctBy(mistakes, ({ subject }) => subject.label);
}

/** Names the cluster whose issuer it is, if that is surely not this one. */
function otherIssuerIn(provider: Field, cluster: Cluster): string | undefined {
  const { stack } = cluster;
  const [, region] = writtenIssuerIn(provider) ?? [];
  if (region !== undefined) return regionOf(cluster)?.is(region) === false ? `a cluster in ${region}` : undefined;
  if (clustersOf(stack).length < 2) return undefined;
  const target = provider.reference?.target;
  const named = clusterNamedBy(
    stack,
    target?.type === "aws_iam_openid_connect_provider" ? target.body.get("url") : provider,
  );
  return named && named !== cluster ? named.label : undefined;
}

/** The session tags of Pod Identity that the files decide. */
const SESSION_TAGS = new Map<string, (binding: Binding) => Binding["name"] | undefined>([
  ["aws:RequestTag/kubernetes-namespace", ({ namespace }) => namespace],
  ["aws:RequestTag/kubernetes-service-account", ({ name }) => name],
  ["aws:RequestTag/eks-cluster-name", ({ cluster }) => cluster?.name.value],
]);

/** A condition that an association cannot meet, on the only statement for Pod Identity. */
export function unmetPodConditionOf(binding: Binding): Mistake | undefined {
  const { role, label, place } = binding;
  const statements = role
    ?.trust?.()
    .statements?.filter((each) =>
      each.effect.is("Deny")
        ? false
        : each.principals("Service").some((service) => service.is("pods.eks.amazonaws.com")),
    );
  const [only, ...others] = statements?.isComplete ? statements.items : [];
  if (!role || !only || others.length > 0) return undefined;
  const shared = { subject: role, related: { at: place, message: "The association." } };
  return only.conditions().items.flatMap(({ test = "", key, values }): Mistake | [] => {
    if (!/^String(Equals|Like)$/.test(test) || !key.value) return [];
    const name = sketch(key.value);
    if (/:(sub|aud)$/.test(name))
      return {
        ...shared,
        field: key,
        problem: `has a condition on a token's claim, which Pod Identity does not send, so ${label} gets no credentials`,
      };
    const sent = SESSION_TAGS.get(name)?.(binding);
    const isMet = !sent || values.items().some((each) => (each.string()?.match(/[*?$]/) ? undefined : each.is(sent)));
    return isMet === false
      ? {
          ...shared,
          field: values,
          problem: `admits Pod Identity only with another ${name} than "${sketch(sent)}", so ${label} gets no credentials`,
        }
      : [];
  })[0];
}
