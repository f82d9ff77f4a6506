import type { Field } from "../../evaluate/field";
import { atLeast } from "../../facts/version";
import { isStandIn } from "../../schema/mismatch";
import { objectsOf } from "../kubernetes/objects";
import { leadsToInsecureArgo } from "./argo-cd";
import type { Check, Defect } from "./defects";
import type { Frontend } from "./frontends";
import { settingOf } from "./mismatches";
import { nginxAnnotationOf, nginxOf } from "./nginx";
import { ingressPathsOf } from "./paths";

/** What ingress-nginx and cert-manager make of an Ingress. */
export const INGRESS_CHECKS: readonly Check[] = [
  hasTwoClasses,
  hasPatternAsPrefix,
  rewritesMissingGroup,
  passesThroughInVain,
  asksForNoCertificate,
  asksForWildcardOverHttp,
];

const ISSUERS = { "cert-manager.io/cluster-issuer": "ClusterIssuer", "cert-manager.io/issuer": "Issuer" };

function hasTwoClasses({ annotations, setting, object }: Frontend): Defect | undefined {
  const field = annotations.get("kubernetes.io/ingress.class");
  const [older, newer] = [field.string() ?? "", setting("ingressClassName").string() ?? ""];
  if (!object || isStandIn(older) || isStandIn(newer) || older === newer) return undefined;
  return {
    field,
    isRefused: true,
    problem: `cannot be created, because its annotation names the class ${older} and its ingressClassName ${newer}`,
    sign: "when both are specified",
  };
}

/** From 1.12 the webhook takes a pattern only as `ImplementationSpecific`. */
function hasPatternAsPrefix(ingress: Frontend): Defect | undefined {
  const nginx = nginxOf(ingress);
  const install = nginx?.service.chart?.install;
  const version = install?.appVersion;
  if (
    !nginx ||
    !install ||
    version === undefined ||
    !nginx.option("strict-validate-path-type").bool(atLeast(version, "1.12.0"))
  )
    return undefined;
  if (!install.values.get("controller", "admissionWebhooks", "enabled").bool(true)) return undefined;
  const found = ingressPathsOf(ingress).items.find(
    ({ path, type }) => /^(Prefix|Exact)$/.test(type.string() ?? "") && /[(*?[|+]/.test(path.string() ?? ""),
  );
  if (!found) return undefined;
  return {
    field: found.type,
    isRefused: true,
    problem: `is refused by ingress-nginx ${version}, which takes the pattern ${found.path.string() ?? ""} only as ImplementationSpecific`,
    sign: "cannot be used with pathType",
    cure: settingOf(ingress, found.type, "ImplementationSpecific"),
  };
}

function rewritesMissingGroup(ingress: Frontend): Defect | undefined {
  const field = nginxAnnotationOf(ingress, "rewrite-target");
  const group = Number(/^\/\$(\d)$/.exec(field.string() ?? "")?.[1]);
  const paths = ingressPathsOf(ingress).items.map(({ path }) => path.string());
  const isShort = (path: string | undefined): boolean =>
    path !== undefined && !/\$[{(]|\{\{/.test(path) && path.split(/\((?!\?)/).length <= group;
  if (!ingress.isWhole || !ingress.className.string()?.includes("nginx") || paths.length === 0 || !paths.every(isShort))
    return undefined;
  return {
    field,
    problem: `sends every request to "/", because none of its paths has a group ${group} for the rewrite`,
  };
}

function passesThroughInVain(ingress: Frontend): Defect | undefined {
  const field = nginxAnnotationOf(ingress, "ssl-passthrough");
  const service = field.bool(false) ? nginxOf(ingress)?.service : undefined;
  const flag = service?.isWhole
    ? service.chart?.values.get("controller", "extraArgs", "enable-ssl-passthrough")
    : undefined;
  if (!service || !flag?.isAbsent || flag.entry || nginxAnnotationOf(ingress, "backend-protocol").isSet !== false)
    return undefined;
  // Such a server wants plain HTTP, and the flag would break it.
  if (leadsToInsecureArgo(ingress)) return undefined;
  return {
    field,
    problem: "gets plain HTTP from ingress-nginx, which passes TLS through only with the flag enable-ssl-passthrough",
    sign: "TOO_MANY_REDIRECTS",
    cure: settingOf(service, flag, "true"),
  };
}

function issuerOf({ annotations }: Frontend): { field: Field; kind: string } | undefined {
  return Object.entries(ISSUERS)
    .map(([key, kind]) => ({ field: annotations.get(key), kind }))
    .find(({ field }) => field.isSet);
}

function asksForNoCertificate(ingress: Frontend): Defect | undefined {
  const { object, setting } = ingress;
  const issuer = object && issuerOf(ingress);
  const lacks = (entry: Field): boolean => ["secretName", "hosts"].some((key) => object?.at([key], entry).isAbsent);
  if (!issuer || !setting("tls").items().every(lacks)) return undefined;
  return {
    field: issuer.field,
    problem: "gets no certificate, because cert-manager needs an entry of tls with hosts and a secretName",
    sign: "Skipped a TLS block",
  };
}

function asksForWildcardOverHttp(ingress: Frontend): Defect | undefined {
  const { stack, object, setting, cluster } = ingress;
  const issuer = object && issuerOf(ingress);
  const host = setting("tls")
    .items()
    .items.flatMap((entry) => entry.get("hosts").items().items)
    .find((each) => each.string()?.startsWith("*."));
  const name = issuer?.field.string();
  if (!issuer || !host || name === undefined || isStandIn(name)) return undefined;
  const issuers = objectsOf(stack, issuer.kind).items.filter((each) => each.name.is(name) && each.cluster === cluster);
  const solvers = issuers.map((each) => each.at(["spec", "acme", "solvers"]).items());
  if (
    issuers.length === 0 ||
    !solvers.every((list) => list.isEmpty === false && list.every((each) => each.get("dns01").isAbsent))
  )
    return undefined;
  return {
    field: issuer.field,
    problem: `gets no certificate for ${host.string() ?? ""}, because a wildcard needs a dns01 solver and ${issuer.kind} ${name} has none`,
    sign: "no configured challenge solvers",
  };
}
