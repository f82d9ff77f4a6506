import { basename, dirname } from "node:path/posix";
import { stringValue } from "../../evaluate/build";
import type { Field } from "../../evaluate/field";
import { sketch } from "../../evaluate/text";
import { chartRelease, type ChartRelease, chartVersionsOf } from "../../facts/charts";
import { componentFacts, componentOf, componentOfMakersChart } from "../../facts/components";
import { atLeast, majorOf, newestChartVersion, normalVersion } from "../../facts/version";
import type { Place } from "../../evaluate/value";
import type { Install } from "./install";

export type Publisher = "upstream" | "bitnami" | "other";

export interface Chart {
  readonly name: string;
  /** What it installs. */
  readonly component: string;
  /** `upstream` is the component's own makers. `other` includes mirrors, and repositories that are not known. */
  readonly publisher: Publisher;
  /** A version or a range: the user's, else the wrapper module's. Absent when Helm takes the newest. */
  readonly pin: Field;
  /** The version to judge: the pin, or the newest in the tables that it admits. */
  readonly version?: string;
  /** What the tables say of that version, or of the newest before it in the same major. Only for upstream charts. */
  readonly release?: ChartRelease;
  /** What is installed is, or may be, newer than `release`, or than `version` where there is no table. */
  readonly mayBeNewer: boolean;
  /** It is taken from a repository that its makers have left. */
  readonly isAtFormerHome?: boolean;
  /** Where a remote chart and its repository are named. */
  readonly source?: { readonly name: Field; readonly repository: Field };
  /** For a chart that lies among the files, its directory. */
  readonly directory?: string;
}

/** The chart that Helm finds for a name, `repository/name`, an `oci://` address or the address of an archive. */
export function remoteChart(reference: Field, repository: Field, pin: Field): Chart | undefined {
  const path = reference.value && sketch(reference.value).trim().replace(/\/+$/, "");
  const file = basename(path ?? "…");
  if (path === undefined || file === "" || file.includes("…")) return undefined;
  const [, name = file, packed] = /^(.+?)(?:-(v?\d+\.\d+\.\d+.*)\.tgz|:(.+))$/.exec(file)?.filter(Boolean) ?? [];
  // Argo CD takes a registry for the repository, and the rest of the address as part of the chart's name.
  const folder = path.includes("/") ? `/${dirname(path)}` : "";
  const source =
    repository.isSet === false
      ? path.replace(/^([\w-]+)\/[^/]+$/, "$1")
      : sketch(repository.value ?? stringValue("")) + folder;
  const chart = chartOf(name, publisherOf(name, source), packed ? reference.holding(stringValue(packed)) : pin, source);
  return { ...chart, source: { name: reference, repository } };
}

export function publisherOf(name: string, source: string): Publisher {
  if (/bitnami/i.test(source)) return "bitnami";
  return componentFacts(componentOfMakersChart(name))?.repository?.test(source) ? "upstream" : "other";
}

export function chartOf(name: string, publisher: Publisher, pin: Field, source = ""): Chart {
  const range = pin.string("")?.trim();
  const exact = /^=? ?(v?\d+\.\d+\.\d+\S*)$/.exec(range ?? "")?.[1];
  const pinned = exact === undefined ? undefined : normalVersion(exact);
  const component = publisher === "upstream" ? componentOfMakersChart(name) : componentOf(name);
  const chart = { name, component, publisher, pin };
  const known = publisher === "upstream" && isMakersName(name, component) ? chartVersionsOf(component) : [];
  if (known.length === 0 || range === undefined) return { ...chart, version: pinned, mayBeNewer: pinned === undefined };
  const former = componentFacts(component)?.chart?.formerHome;
  const last = former?.repository.test(source) ? former.last : undefined;
  const versions = last === undefined ? known : known.filter((each) => atLeast(last, each));
  const version = pinned ?? newestChartVersion(versions, range);
  // No earlier chart stands for one that the repository lacks.
  const candidates = version && atLeast(last ?? version, version) ? versions : [];
  const nearest = candidates.findLast(
    (each) => version && majorOf(each) === majorOf(version) && atLeast(version, each),
  );
  return {
    ...chart,
    version,
    mayBeNewer: pinned === undefined ? version === known.at(-1) || !version : nearest !== pinned,
    release: nearest === undefined ? undefined : chartRelease(component, nearest),
    isAtFormerHome: last !== undefined,
  };
}

/** Whether the tables have a chart of this name and version, which runs that version of the program. */
export function isPublished(name: string, version: string | undefined, appVersion: string | undefined): boolean {
  const published = version === undefined ? undefined : chartRelease(name, version)?.appVersion;
  return published !== undefined && published === normalVersion(appVersion ?? "");
}

export function imageTagOf({ values, component }: Install): Field {
  return values.get(...(componentFacts(component)?.chart?.imageTag ?? ["image", "tag"]));
}

export function appVersionOf(install: Install): string | undefined {
  const { addon, chart } = install;
  const tag = addon ? addon.setting("addon_version") : imageTagOf(install);
  if (tag.isSet === false) return chart?.mayBeNewer ? undefined : chart?.release?.appVersion;
  return /^v?(\d+\.\d+\.\d+)/.exec(tag.string() ?? "")?.[1];
}

/** Where the chart's version is written, or else the install. */
export function pinPlaceOf({ chart, place }: Install): Place {
  return chart?.pin.value?.origin ?? place;
}

/** An alias may be another chart of the same makers, with other values. */
function isMakersName(name: string, component: string): boolean {
  return name === (componentFacts(component)?.chartName ?? component);
}
