import { namesAt, namesEver } from "./table";
import cloudProvider from "./tables/program-cloud-provider.json";
import controller from "./tables/program-controller.json";
import externalDns from "./tables/program-external-dns.json";
import { normalVersion } from "./version";

export const ANNOTATION_FAMILIES = ["ingress", "service", "external-dns"] as const;

export type AnnotationFamily = (typeof ANNOTATION_FAMILIES)[number];

/** The keys whose values `ingress-annotation-invalid` judges, so that other checks leave them alone. */
export const JUDGED_ANNOTATION = /^(alb\.ingress|service\.beta|external-dns(\.alpha)?)\.kubernetes\.io\//;

/** The annotations that any release in the tables reads, without their prefix. */
export interface AnnotationNames {
  /** Each ends in a slash. */
  readonly prefixes: readonly string[];
  readonly names: readonly string[];
  /** Beginnings of names that end freely, such as "actions." and "aws-". */
  readonly stems: readonly string[];
}

const byFamily: Partial<Record<AnnotationFamily, AnnotationNames>> = {};

export function annotationsOf(family: AnnotationFamily): AnnotationNames {
  return (byFamily[family] ??= readAnnotations(family));
}

function readAnnotations(family: AnnotationFamily): AnnotationNames {
  switch (family) {
    case "ingress":
      return sorted(["alb.ingress.kubernetes.io/"], namesEver(controller, "ingress annotations"));
    case "service":
      // Services that the controller does not take go to the AWS cloud provider, which has names of its own.
      return sorted(
        ["service.beta.kubernetes.io/"],
        new Set([controller, cloudProvider].flatMap((table) => [...namesEver(table, "service annotations")])),
      );
    case "external-dns":
      return sorted([...namesEver(externalDns, "annotation prefix")], namesEver(externalDns, "annotations"));
  }
}

function sorted(prefixes: readonly string[], entries: ReadonlySet<string>): AnnotationNames {
  const all = [...entries].sort();
  const isStem = (entry: string): boolean => /[.-]$/.test(entry);
  return { prefixes, names: all.filter((entry) => !isStem(entry)), stems: all.filter(isStem) };
}

/** The name comes without its prefix. */
export function isKnownAnnotation(family: AnnotationFamily, name: string): boolean {
  const { names, stems } = annotationsOf(family);
  return names.includes(name) || stems.some((stem) => name.startsWith(stem) && name !== stem);
}

/** The prefix that a release of external-dns reads by default. Undefined for a release that the tables lack. */
export function externalDnsPrefixOf(appVersion: string): string | undefined {
  const version = normalVersion(appVersion) ?? appVersion;
  if (!externalDns.releases.includes(version)) return undefined;
  return [...namesAt(externalDns, "annotation prefix", version)][0];
}
