import { formatOf } from "../../facts/annotation-values";
import {
  ANNOTATION_FAMILIES,
  type AnnotationFamily,
  annotationsOf,
  externalDnsPrefixOf,
  isKnownAnnotation,
} from "../../facts/annotations";
import { ACCOUNT_ANNOTATIONS, describeAnnotation } from "../../facts/descriptions/annotations";
import { namesAt, releasesWith, type TableData } from "../../facts/table";
import controller from "../../facts/tables/program-controller.json";
import externalDns from "../../facts/tables/program-external-dns.json";
import { atLeast } from "../../facts/version";
import type { Spelling } from "../history";
import type { KeyPath, Vocabulary } from "../vocabulary";

/** What has the annotations, and the programs in its cluster that read them, as far as these are known. */
export interface Annotated {
  readonly kind?: "Ingress" | "Service" | "ServiceAccount";
  readonly controllerVersion?: string;
  readonly dnsPrefix?: string;
  readonly dnsVersion?: string;
}

const ROLES: Readonly<Record<AnnotationFamily, string>> = {
  ingress: "annotation for the load balancer controller",
  service: "annotation for a Service's load balancer",
  "external-dns": "annotation for external-dns",
};

/** Its paths start within the map of annotations. */
export function annotationVocabulary(annotated: Annotated): Vocabulary {
  return {
    roleOf(path) {
      const family = parse(path)?.family;
      return family ? ROLES[family] : "annotation";
    },
    keysUnder: (path) => (path.length === 0 ? keysFor(annotated) : []),
    factsOf(path) {
      const known = parse(path);
      if (!known) return describeAnnotation(String(path[0])) && { type: "string" };
      const format = formatOf(known.family, known.name);
      return { type: format && !format.choices ? format.expected : "string", values: format?.choices };
    },
    historyOf,
  };
}

function keysFor({ kind, controllerVersion, dnsPrefix, dnsVersion }: Annotated): string[] {
  const ofFamily = (family: AnnotationFamily, version: string | undefined, prefix?: string): string[] => {
    const [table, heading] = tableOf(family);
    const release = table.releases.findLast((each) => version === undefined || atLeast(version, each));
    const names = namesAt(table, heading, release ?? table.releases[0] ?? "");
    const prefixes = prefix === undefined ? annotationsOf(family).prefixes : [prefix];
    return prefixes.flatMap((each) => Array.from(names, (name) => each + name));
  };
  if (kind === "ServiceAccount") return [...ACCOUNT_ANNOTATIONS];
  return [
    ...(kind === "Service" ? [] : ofFamily("ingress", controllerVersion)),
    ...(kind === "Ingress" ? [] : ofFamily("service", controllerVersion)),
    ...ofFamily("external-dns", dnsVersion, dnsPrefix),
    ...(kind ? [] : ACCOUNT_ANNOTATIONS),
  ];
}

function historyOf(path: KeyPath): Spelling[] {
  const known = parse(path);
  if (!known) return [];
  const { family, name } = known;
  const [table, heading] = tableOf(family);
  const stem = annotationsOf(family).stems.find((each) => name.startsWith(each));
  const own = releasesWith(table, heading, name);
  const releases = own.length > 0 ? own : releasesWith(table, heading, stem ?? name);
  return annotationsOf(family).prefixes.map((prefix) => ({
    name: prefix + name,
    known: table.releases,
    releases: releases.filter((each) => family !== "external-dns" || externalDnsPrefixOf(each) === prefix),
  }));
}

function parse([step, ...rest]: KeyPath): { family: AnnotationFamily; name: string } | undefined {
  const key = String(step);
  const [prefix, name] = [key.slice(0, key.indexOf("/") + 1), key.slice(key.indexOf("/") + 1)];
  const family =
    prefix === "" ? undefined : ANNOTATION_FAMILIES.find((each) => annotationsOf(each).prefixes.includes(prefix));
  return family && rest.length === 0 && isKnownAnnotation(family, name) ? { family, name } : undefined;
}

function tableOf(family: AnnotationFamily): [table: TableData, heading: string] {
  return family === "external-dns" ? [externalDns, "annotations"] : [controller, `${family} annotations`];
}
