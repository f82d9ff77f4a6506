import type { Field } from "../../evaluate/field";
import { not, or, type Truth } from "../../evaluate/truth";
import { isStandIn } from "../../schema/mismatch";
import type { KubernetesObject } from "../kubernetes/objects";
import { appliedObjectsOf, objectNamed } from "../kubernetes/workloads";
import type { Stack, Subject } from "../stack";
import type { Defect } from "./defects";
import { type Frontend, frontendsOf } from "./frontends";
import { isWithin } from "./hosts";
import { issuerDefectsOf } from "./issuers";
import { nginxOf } from "./nginx";
import { isInternal } from "./schemes";

export interface CertificateDefect extends Defect {
  readonly subject: Subject;
}

/** Names that a Certificate or an Ingress asks an ACME issuer for. */
interface Order {
  readonly subject: Subject;
  readonly issuer: KubernetesObject;
  readonly solvers: readonly Field[];
  readonly names: readonly Field[];
  readonly commonName?: Field;
  readonly ingress?: Frontend;
}

const NO_SOLVER = "no configured challenge solvers";
const UNISSUABLE = /\.(?:amazonaws\.com|local|internal|svc|localhost)$|^[^.]+$/;

/** Why cert-manager will issue no certificate. */
export function certificateDefectsOf(stack: Stack): CertificateDefect[] {
  const issuers = appliedObjectsOf(stack, "Issuer", "ClusterIssuer").filter((each) =>
    each.apiVersion.string()?.startsWith("cert-manager.io/"),
  );
  if (issuers.length === 0) return [];
  return [
    ...issuers.flatMap((subject) => issuerDefectsOf(stack, subject).map((defect) => ({ ...defect, subject }))),
    ...ordersIn(stack).flatMap((order) => {
      const defect =
        unissuableName(order) ?? missingSolver(order) ?? strayCommonName(order) ?? unreachableChallenge(order);
      return defect ? { ...defect, subject: order.subject } : [];
    }),
  ];
}

function ordersIn(stack: Stack): Order[] {
  const issuedBy = (
    holder: KubernetesObject,
    kind: string | undefined,
    name: Field,
  ): Pick<Order, "issuer" | "solvers">[] => {
    const issuer =
      kind === undefined
        ? undefined
        : objectNamed(
            stack,
            kind,
            name,
            kind === "Issuer" ? holder : { ...holder, namespace: holder.namespace.holding(undefined) },
          );
    const solvers = issuer?.at(["spec", "acme", "solvers"]).items();
    return issuer && solvers?.isComplete && solvers.items.length > 0 ? [{ issuer, solvers: solvers.items }] : [];
  };
  const known = (names: readonly Field[]): Field[] => names.filter((each) => !isStandIn(each.string() ?? ""));
  const certificates = appliedObjectsOf(stack, "Certificate").flatMap((subject) => {
    const [spec, names] = [subject.at(["spec"]), subject.at(["spec", "dnsNames"]).items()];
    const isAllKnown = names.isComplete && known(names.items).length === names.items.length;
    return issuedBy(subject, spec.get("issuerRef", "kind").string("Issuer"), spec.get("issuerRef", "name")).map(
      (source) => ({
        ...source,
        subject,
        names: known(names.items),
        commonName: isAllKnown ? spec.get("commonName") : undefined,
      }),
    );
  });
  const ingresses = frontendsOf(stack).flatMap((ingress) => {
    const { object, annotations, setting } = ingress;
    if (object?.kind !== "Ingress") return [];
    const names = known(
      setting("tls")
        .items()
        .items.flatMap((entry) => entry.get("hosts").items().items),
    );
    return [
      ...issuedBy(object, "ClusterIssuer", annotations.get("cert-manager.io/cluster-issuer")),
      ...issuedBy(object, "Issuer", annotations.get("cert-manager.io/issuer")),
    ].map((source) => ({ ...source, subject: ingress, names, ingress }));
  });
  return [...certificates, ...ingresses];
}

function isLetsEncrypt(issuer: KubernetesObject): boolean {
  return issuer.at(["spec", "acme", "server"]).string()?.includes(".letsencrypt.org") === true;
}

function unissuableName({ issuer, names }: Order): Defect | undefined {
  const field = isLetsEncrypt(issuer) ? names.find((each) => UNISSUABLE.test(each.string() ?? "")) : undefined;
  return (
    field && {
      field,
      problem: `gets no certificate, because Let's Encrypt issues none for a name such as ${field.string() ?? ""}`,
      sign: "rejectedIdentifier",
    }
  );
}

/** `ingress-misconfigured` reports an Ingress's wildcard where the issuer has no DNS solver at all. */
function missingSolver({ issuer, solvers, names, ingress }: Order): Defect | undefined {
  const lacksDns = solvers.every((solver) => solver.get("dns01").isAbsent);
  const field = names.find((each) => !solvers.some((solver) => solves(solver, each.string() ?? "") !== false));
  const isWildcard = field?.string()?.startsWith("*.");
  if (!field || (ingress && isWildcard && lacksDns)) return undefined;
  const reason =
    isWildcard && lacksDns
      ? `a wildcard needs a dns01 solver and ${issuer.label} has none`
      : `no solver of ${issuer.label} selects that name`;
  return { field, problem: `gets no certificate for ${field.string() ?? ""}, because ${reason}`, sign: NO_SOLVER };
}

function solves(solver: Field, name: string): Truth {
  if (name.startsWith("*.") && solver.get("dns01").isAbsent) return false;
  const [zones, names] = [solver.get("selector", "dnsZones").strings(), solver.get("selector", "dnsNames").strings()];
  const isOpen = !or(not(zones.isEmpty), not(names.isEmpty));
  return or(
    isOpen,
    zones.some((zone) => isStandIn(zone) || zone.includes("*") || isWithin(name, zone.replace(/\.$/, ""))),
    names.some((each) => isStandIn(each) || each === name),
  );
}

function strayCommonName({ commonName: field, names }: Order): Defect | undefined {
  const text = field?.string() ?? "";
  return field && !isStandIn(text) && !names.some((each) => each.is(text))
    ? {
        field,
        problem: "gets no certificate, because ACME takes a commonName only if it is among the dnsNames too",
        sign: "requests a commonName",
      }
    : undefined;
}

function unreachableChallenge({ issuer, solvers, ingress, names: [field] }: Order): Defect | undefined {
  const isOverHttp = isLetsEncrypt(issuer) && solvers.every((solver) => solver.get("dns01").isAbsent);
  const service = ingress && isOverHttp ? nginxOf(ingress)?.service : undefined;
  if (!field || service?.type !== "LoadBalancer" || !isInternal(service)) return undefined;
  return {
    field,
    problem: `gets no certificate, because the load balancer of ${service.label} is internal, and Let's Encrypt cannot reach it`,
  };
}
