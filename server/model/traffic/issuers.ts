import type { Field } from "../../evaluate/field";
import { textOfValue } from "../../evaluate/text";
import { isStandIn } from "../../schema/mismatch";
import { keysOf } from "../kubernetes/missing-keys";
import type { KubernetesObject } from "../kubernetes/objects";
import { objectNamed } from "../kubernetes/workloads";
import { isMentioned } from "../pitfalls/match";
import type { Stack } from "../stack";
import type { Defect } from "./defects";
import { frontendsOf } from "./frontends";
import { classServedBy, nginxesOf } from "./nginx";
import { installsBeside } from "./providers";
import { secretMakerOutside } from "./tls-secrets";

const CERT_MANAGER = "cert-manager";

/** What keeps an Issuer or a ClusterIssuer from issuing any certificate. */
export function issuerDefectsOf(stack: Stack, issuer: KubernetesObject): Defect[] {
  return [lacksCredentials, readsSecretElsewhere, solvesWithOtherClass].flatMap((check) => check(stack, issuer) ?? []);
}

function solversOf(issuer: KubernetesObject): readonly Field[] {
  return issuer.at(["spec", "acme", "solvers"]).items().items;
}

/** By default only a ClusterIssuer may use the controller's own role. */
function lacksCredentials(stack: Stack, issuer: KubernetesObject): Defect | undefined {
  const field = solversOf(issuer)
    .map((solver) => solver.get("dns01", "route53"))
    .find(
      (each) =>
        each.value?.kind === "map" &&
        ["accessKeyID", "accessKeyIDSecretRef", "secretAccessKeySecretRef", "auth"].every(
          (key) => each.get(key).isAbsent,
        ),
    );
  if (
    !field ||
    issuer.kind !== "Issuer" ||
    installsBeside({ stack, cluster: issuer.cluster }, CERT_MANAGER).length === 0
  )
    return undefined;
  return isMentioned({ stack, subject: issuer }, /issuer-ambient-credentials/)
    ? undefined
    : {
        field,
        problem: "has no credentials for Route 53, because only a ClusterIssuer may use cert-manager's own role",
        sign: "enable ambient credentials",
      };
}

/** A ClusterIssuer reads its Secrets from cert-manager's namespace. */
function readsSecretElsewhere(stack: Stack, issuer: KubernetesObject): Defect | undefined {
  const [install, ...others] = installsBeside({ stack, cluster: issuer.cluster }, CERT_MANAGER);
  const isMoved = install?.values.get("clusterResourceNamespace").isSet !== false || others.length > 0;
  const namespace =
    issuer.kind === "Issuer" ? issuer.namespace.string() : isMoved ? undefined : textOfValue(install.namespace);
  const references = solversOf(issuer).flatMap((solver) => [
    solver.get("dns01", "route53", "secretAccessKeySecretRef"),
    solver.get("dns01", "cloudflare", "apiTokenSecretRef"),
  ]);
  const ofAuthority = issuer.kind === "Issuer" ? [] : [issuer.at(["spec", "ca", "secretName"])];
  const misplaced = [...ofAuthority, ...references.map((each) => each.get("name"))].flatMap((field): Defect | [] => {
    const maker = namespace === undefined ? undefined : secretMakerOutside(stack, field, namespace);
    return maker
      ? {
          field,
          problem: `reads its Secret from ${namespace ?? ""}, while ${maker.label} is in ${maker.namespace.string() ?? ""}`,
        }
      : [];
  });
  const misnamed = references.flatMap((reference): Defect | [] => {
    const [field, secret] = [reference.get("key"), objectNamed(stack, "Secret", reference.get("name"), issuer)];
    const key = field.string();
    return secret && key !== undefined && keysOf(stack, secret).some((each) => each === key) === false
      ? { field, problem: `reads the key ${key}, which ${secret.label} does not have` }
      : [];
  });
  return misplaced[0] ?? misnamed[0];
}

/** The challenge is served through an Ingress of that class. */
function solvesWithOtherClass(stack: Stack, issuer: KubernetesObject): Defect | undefined {
  const [only, ...others] = solversOf(issuer);
  const ingress = only?.get("http01", "ingress");
  const field = ingress?.get("ingressClassName").or(ingress.get("class"));
  const written = field?.string() ?? "";
  if (!field || others.length > 0 || isStandIn(written)) return undefined;
  const users = frontendsOf(stack).filter(
    ({ annotations, kind }) =>
      kind === "Ingress" &&
      annotations
        .get("cert-manager.io/cluster-issuer")
        .or(annotations.get("cert-manager.io/issuer"))
        .is(issuer.name.value ?? ""),
  );
  const [meant, ...more] = new Set(users.map(({ className }) => className.string()));
  const isOverridden = users.some(
    ({ annotations }) => annotations.entries().some(({ name }) => name?.startsWith("acme.")) !== false,
  );
  const isServed = nginxesOf(stack).some(({ service }) => field.is(classServedBy(service)) !== false);
  if (
    meant === undefined ||
    more.length > 0 ||
    meant === written ||
    isOverridden ||
    isServed ||
    issuer.cluster !== users[0]?.cluster
  )
    return undefined;
  return {
    field,
    problem: `answers challenges through the class ${written}, while the Ingresses that use it have ${meant}`,
    cure: { field, to: meant },
  };
}
