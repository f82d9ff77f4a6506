import { distinctBy } from "../../common/collections";
import type { Field } from "../../evaluate/field";
import { textOfValue } from "../../evaluate/text";
import { itemsIn } from "../../facts/annotation-values";
import { annotationsOf } from "../../facts/annotations";
import { EXTERNAL_DNS } from "../../facts/components";
import { ROUTING_POLICY } from "../../facts/traffic/external-dns";
import { isStandIn } from "../../schema/mismatch";
import { neighbourWith } from "../estate";
import type { Install } from "../installs/install";
import { namespaceOf } from "../kubernetes/namespaces";
import { objectsOf } from "../kubernetes/objects";
import { cached, type Stack, type Subject, subjectOf } from "../stack";
import { resourcesOf } from "../terraform/declarations";
import type { Defect } from "./defects";
import { dnsFlagsOf } from "./dns-settings";
import { annotationOf, type Frontend, frontendsOf } from "./frontends";
import { isWithin } from "./hosts";
import { hostsRoutedBy } from "./paths";
import { settingOf } from "./mismatches";
import { installsBeside } from "./providers";

/** A frontend that asks for a DNS name, and the only external-dns of its cluster. */
interface Request {
  readonly frontend: Frontend;
  readonly field: Field;
  readonly install: Install;
  /** The names that it asks for. */
  readonly hosts: readonly string[];
  /** Those of external-dns, in `extraArgs`. */
  readonly flags: string;
}

/** Why the name in a `hostname` annotation, or the host of an Ingress, will not lead to the load balancer. */
export function unpublishedNameOf(frontend: Frontend): Defect | undefined {
  const request = requestOf(frontend);
  const defect =
    request && (notASource(request) ?? outsideFilters(request) ?? notSelected(request) ?? ofWrongType(request));
  return defect && !neighbourWith(frontend.stack, frontend.cluster, ({ dnsReaders }) => dnsReaders.length > 0)
    ? defect
    : undefined;
}

/** Route 53 takes a record with both an identifier and one routing policy, or with neither. */
export function refusedRoutingOf(frontend: Frontend): Defect | undefined {
  const { items, isComplete } = frontend.annotations.entries();
  const own = items.filter(({ name }) => name?.startsWith("external-dns."));
  if (own.length === 0 || !isComplete || !frontend.isWhole) return undefined;
  const keyOf = ({ name = "" }: Field): string => name.slice(name.indexOf("/") + 1);
  const policyOf = (field: Field): string | undefined => ROUTING_POLICY.exec(keyOf(field))?.[1];
  const identifier = own.find((field) => keyOf(field) === "set-identifier" && field.isSet !== false);
  const policies = distinctBy(own.filter(policyOf), (field) => policyOf(field) ?? "");
  const [first, second] = policies;
  if (!(identifier ?? first) || !(hostnameOf(frontend) ?? hostsRoutedBy(frontend)[0])) return undefined;
  const sign = "Expected exactly one of [Weight, Region";
  if (first && !identifier)
    return {
      field: first,
      problem: `has ${keyOf(first)} and no set-identifier, so it gets no record with that routing policy`,
    };
  if (first && second)
    return {
      field: second,
      sign,
      problem: `has both ${keyOf(first)} and ${keyOf(second)}, and Route 53 refuses a record with two routing policies`,
    };
  const installs = installsBeside(frontend, EXTERNAL_DNS);
  const isForRoute53 =
    installs.length > 0 &&
    installs.every(({ values }) => values.get("provider", "name").or(values.get("provider")).string("aws") === "aws");
  const problem =
    "has a set-identifier and no routing policy such as aws-weight, so Route 53 refuses its record, and the others in that batch";
  return identifier?.isSet && !first && isForRoute53 ? { field: identifier, sign, problem } : undefined;
}

function requestOf(frontend: Frontend): Request | undefined {
  const annotated = hostnameOf(frontend);
  const field = annotated ?? hostsRoutedBy(frontend)[0];
  if (!field) return undefined;
  const [install, ...others] = installsBeside(frontend, EXTERNAL_DNS);
  if (!install || others.length > 0) return undefined;
  const flags = dnsFlagsOf(install)?.map(({ name, text }) => `--${name}=${text ?? ""}`);
  if (!flags || (!annotated && !isOnlyRequest(frontend))) return undefined;
  const hosts = (annotated ? [annotated] : hostsRoutedBy(frontend)).flatMap((each) => itemsIn(each.string() ?? ""));
  return { frontend, field, install, hosts, flags: flags.join(" ") };
}

function hostnameOf({ annotations }: Frontend): Field | undefined {
  return annotationsOf("external-dns")
    .prefixes.map((prefix) => annotations.get(`${prefix}hostname`))
    .find(({ isSet }) => isSet);
}

/** A host may get its record in another way. But if it is the only one, external-dns was installed to publish it. */
function isOnlyRequest(frontend: Frontend): boolean {
  const [only, ...others] = requestersIn(frontend.stack);
  return only === frontend && others.length === 0 && frontend.cluster !== undefined;
}

const requestersIn = cached((stack: Stack): Subject[] => [
  ...frontendsOf(stack).filter(
    (each) =>
      hostnameOf(each) ??
      (each.kind === "Ingress" &&
        (!each.object ||
          each
            .setting("rules")
            .items()
            .some((rule) => rule.get("host").isSet) !== false)),
  ),
  ...objectsOf(stack, "VirtualService", "HTTPRoute", "DNSEndpoint", "Gateway"),
  ...resourcesOf(stack, "aws_route53_record")
    .items.filter(({ body }) => !body.get("alias").isAbsent)
    .map(subjectOf),
]);

function notSelected({ frontend, field, install, flags }: Request): Defect | undefined {
  const { annotations, object, isWhole, stack } = frontend;
  const filter = install.values.get("annotationFilter").string() ?? /--annotation-filter=(\S+)/.exec(flags)?.[1];
  const [, key, wanted] = /^([\w./-]+)==?([\w.-]+)$/.exec(filter ?? "") ?? [];
  if (key !== undefined && wanted !== undefined && isWhole && annotations.get(key).is(wanted) === false)
    return {
      field,
      problem: `gets no record, because ${install.label} reads only objects with the annotation ${key}=${wanted}`,
    };
  const isLimited = install.values.get("namespaced").bool(false) && install.values.get("sourceNamespace").isAbsent;
  const watched = isLimited ? textOfValue(install.namespace) : /--namespace=([a-z\d-]+)(?: |$)/.exec(flags)?.[1];
  const own = watched !== undefined && object ? namespaceOf(stack, object).string() : undefined;
  return own === undefined || own === watched
    ? undefined
    : { field, problem: `gets no record, because ${install.label} reads only the namespace ${watched ?? ""}` };
}

function notASource({ frontend, field, install, flags }: Request): Defect | undefined {
  const [sources, source] = [install.values.get("sources"), frontend.kind.toLowerCase()];
  if (
    sources.items().isEmpty !== false ||
    flags.includes("--source=") ||
    sources.items().some((each) => each.is(source)) !== false
  )
    return undefined;
  return { field, problem: `gets no record, because the sources of ${install.label} do not include ${source}` };
}

function outsideFilters({ frontend, field, hosts, install, flags }: Request): Defect | undefined {
  const filters = install.values.get("domainFilters").strings();
  if (!filters.isComplete || filters.items.length === 0 || /domain-filter/.test(flags)) return undefined;
  const domains = filters.items.flatMap(itemsIn).map(plain);
  if (domains.length === 0 || domains.some(isStandIn)) return undefined;
  const outside = hosts.filter((each) => !isStandIn(each) && !domains.some((domain) => isWithin(plain(each), domain)));
  const [host] = outside;
  if (host === undefined || (!hostnameOf(frontend) && outside.length < hosts.length)) return undefined;
  return {
    field,
    problem: `gets no record for ${host}, because ${install.label} is limited to ${domains.join(", ")}`,
    sign: "no hosted zone matching record DNS Name",
  };
}

function ofWrongType({ frontend, field, flags }: Request): Defect | undefined {
  const { type, annotations } = frontend;
  const hasTarget = annotations
    .entries()
    .some(({ name }) => /^external-dns.*\/(target|internal-hostname)$/.test(name ?? ""));
  if (hasTarget !== false || !frontend.isWhole) return undefined;
  const asked = annotationOf(frontend, "type");
  const cure = settingOf(frontend, frontend.setting("type"), "LoadBalancer");
  if (type === "NodePort" && (asked.is("external") || asked.is("nlb-ip")))
    return { field, problem: "is a NodePort, so its name gets the nodes' addresses and not the load balancer's", cure };
  if (type !== "ClusterIP" || frontend.setting("clusterIP").is("None") !== false || flags.includes("publish-internal"))
    return undefined;
  return {
    field,
    problem: "gets no record, because external-dns passes over a ClusterIP without --publish-internal-services",
  };
}

function plain(name: string): string {
  return name.toLowerCase().replace(/^\.|\.$/g, "");
}
