import type { Field } from "../../evaluate/field";
import { CLAIMING_CHARTS, CLAIMING_SUBCHARTS, VOLUME_SECTION } from "../../facts/chart-claims";
import type { Stack } from "../stack";
import { activeValuesOf, type ChartValues, chartValuesOf, type Nested } from "./chart-values";
import type { Claim } from "./storage";

const ABOUT_VOLUMES = /persist|storage|claim|volume|^(server|global)$/i;

/** The volumes that charts ask for. A chart among the files is rendered, so its claims are objects. */
export function chartClaimsOf(stack: Stack): Claim[] {
  return chartValuesOf(stack).flatMap((source) => {
    const cluster = source.install?.cluster;
    if (!cluster || !source.install.chart || source.directory !== undefined) return [];
    const sections = activeValuesOf(source).flatMap((nested) => requestIn(nested) ?? []);
    const requests =
      sections.length === 0 && (claimsByDefault(source) || namesGlobalClass(source))
        ? [source.values.get("persistence")]
        : [...sections, ...subchartRequestsOf(source)];
    return requests.flatMap((request) => {
      const className = classOf(source, request);
      const place = request.isAbsent ? source.place : className?.isAbsent ? request.keyPlace : className?.place;
      return className && place ? { subject: source, cluster, className, place } : [];
    });
  });
}

function requestIn({ field, path }: Nested): Field | undefined {
  const key = path.at(-1) ?? "";
  if (field.value?.kind !== "map") return undefined;
  if (key === "volumeClaimTemplate") return field.get("spec").isAbsent ? undefined : field.get("spec");
  const isOn =
    field.get("enabled").bool(false) === true &&
    field
      .get("type")
      .string("pvc")
      ?.match(/^(pvc|sts|statefulset)$/i);
  // A chart may call the section anything, but a class is named only for a volume that is wanted.
  const namesClass = field.get("storageClass").or(field.get("storageClassName")).string();
  const isWanted = path.length > 0 && key !== "global" && !!namesClass && field.get("enabled").isAbsent;
  return (VOLUME_SECTION.test(key) && isOn) || isWanted ? field : undefined;
}

function namesGlobalClass({ values }: ChartValues): boolean {
  return !!values.get("global", "storageClass").string() && values.get("persistence").isAbsent;
}

function claimsByDefault(source: ChartValues): boolean {
  const { publisher = "", name = "" } = source.install?.chart ?? {};
  return CLAIMING_CHARTS[publisher]?.includes(name) === true && activeValuesOf(source).every(isUnrelatedToVolumes);
}

function subchartRequestsOf(source: ChartValues): Field[] {
  const section = CLAIMING_SUBCHARTS.get(source.install?.chart?.name ?? "");
  if (section === undefined || source.values.get(section, "enabled").bool(false) !== true) return [];
  const seen = activeValuesOf(source).filter(({ path: [top] }) => [undefined, section, "global"].includes(top));
  return seen.every(isUnrelatedToVolumes) ? [source.values.get(section, "persistence")] : [];
}

/** Whether a value surely has nothing to do with volumes. One that does may switch the chart's claim off. */
function isUnrelatedToVolumes({ field, path }: Nested): boolean {
  return (
    !ABOUT_VOLUMES.test(path.at(-1) ?? "") &&
    (field.value?.kind === "map" ? field.entries().isComplete : path.length > 1 || !field.isUnknown)
  );
}

/** Undefined where the request is for a volume that exists. Charts take an empty name for none, and "-" for no provisioner. */
function classOf({ values }: ChartValues, request: Field): Field | undefined {
  const isNew = ["existingClaim", "existingVolume", "volumeName"].every((key) => request.get(key).isSet === false);
  if (!isNew || request.get("selector").entries().isEmpty !== true) return undefined;
  const names = [
    values.get("global", "storageClass"),
    request.get("storageClassName"),
    request.get("storageClass"),
    values.get("global", "defaultStorageClass"),
  ];
  const name = names.find(({ isSet }) => isSet !== false) ?? request.get("storageClass").holding(undefined);
  return name.is("-") ? undefined : name;
}
