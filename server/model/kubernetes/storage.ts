import type { Field } from "../../evaluate/field";
import { valuesWithin } from "../../evaluate/inspect";
import { textOfValue } from "../../evaluate/text";
import { or, perhaps, type Truth } from "../../evaluate/truth";
import type { Place } from "../../evaluate/value";
import { atLeast } from "../../facts/version";
import type { Cluster } from "../clusters/clusters";
import { kubernetesVersionIn } from "../clusters/versions";
import { concept, type Deployment, type Survey } from "../deployment";
import { runsCommand } from "../identity/commands";
import { installsOf, possibleInstallsOf } from "../installs/installs";
import { resourcesOf } from "../terraform/declarations";
import { foreignCallsOf } from "../terraform/foreign";
import { templatesIn } from "./chart-values";
import { allObjectsOf, type KubernetesObject, mayBePatched, objectsOf } from "./objects";

export const EBS_DRIVER = "aws-ebs-csi-driver";
export const DEFAULT_CLASS_SWITCH = ["defaultStorageClass", "enabled"];

const DEFAULT_MARK = "is-default-class";
const DEFAULT_ANNOTATIONS = [
  `storageclass.kubernetes.io/${DEFAULT_MARK}`,
  `storageclass.beta.kubernetes.io/${DEFAULT_MARK}`,
];
const EBS_PROVISIONERS = ["ebs.csi.aws.com", "kubernetes.io/aws-ebs"];
/** The class that EKS puts into every cluster. It is the default in those that were created before 1.30. */
export const BUILT_IN_CLASS = "gp2";

/** A request for a new volume in a cluster that is in view: a claim, or a template of claims. */
export interface Claim {
  readonly object: KubernetesObject;
  readonly cluster: Cluster;
  readonly place: Place;
  readonly className: Field;
}

export const claimsOf = concept((deployment: Deployment): Claim[] =>
  allObjectsOf(deployment).items.flatMap((object) => {
    const { cluster } = object;
    const bodies = cluster ? claimBodiesOf(object) : [];
    if (!cluster || bodies.length === 0 || mayBePatched(deployment, object)) return [];
    return bodies.flatMap((body) => {
      const at = (...path: string[]): Field => object.at(path, body);
      const annotated = at("metadata", "annotations").get("volume.beta.kubernetes.io/storage-class");
      const className = annotated.isAbsent ? at("spec", "storageClassName") : annotated;
      const isNew = at("spec", "volumeName").isSet === false && at("spec", "selector").isAbsent;
      if (!isNew || hasStaticVolume(deployment, className)) return [];
      return [{ object, cluster, className, place: className.isAbsent ? at("spec").keyPlace : className.place }];
    });
  }),
);

/** Whether EKS made `gp2` the default class, if the cluster was created at that version. */
export function hasBuiltInDefault({ version }: Cluster, known = kubernetesVersionIn(version)): Truth {
  return version.isAbsent ? false : known === undefined ? undefined : !atLeast(known, "1.30");
}

export const hasDefaultClass = concept((deployment: Deployment): Truth => {
  const own = marksDefault(deployment);
  return own === false && [...deployment.elsewhere(DEFAULT_CLASSES)].length > 0 ? undefined : own;
});

/** The name of the claim's class, if that class needs the EBS CSI driver. */
export function ebsClassOf({ cluster, className }: Claim): string | undefined {
  const declared = objectsOf(cluster.deployment, "StorageClass").items.filter((each) =>
    className.isAbsent || !className.value ? isMarked(each.annotations) : each.name.is(className.value),
  );
  if (declared.length > 0) return declared.every(isEbs) ? declared[0]?.name.string() : undefined;
  const isBuiltIn = className.isAbsent
    ? hasBuiltInDefault(cluster) && hasDefaultClass(cluster.deployment) === false
    : className.is(BUILT_IN_CLASS);
  return isBuiltIn ? BUILT_IN_CLASS : undefined;
}

export const hasEbsDriver = concept((deployment: Deployment): Truth => {
  const isAbsent = installsOf(deployment, EBS_DRIVER).isEmpty;
  if (isAbsent !== true) return isAbsent === false || undefined;
  return mayInstallDriver(deployment) || [...deployment.elsewhere(DRIVERS)].length > 0 ? undefined : false;
});

const DEFAULT_CLASSES: Survey<true> = {
  words: [DEFAULT_MARK, "defaultStorageClass"],
  ask: (deployment) => (marksDefault(deployment) === false ? [] : [true]),
};

const DRIVERS: Survey<true> = {
  words: ["ebs-csi", "ebs_csi"],
  ask: (deployment) => (mayInstallDriver(deployment) ? [true] : []),
};

function claimBodiesOf(object: KubernetesObject): readonly Field[] {
  if (object.kind === "PersistentVolumeClaim") return [object.body];
  return object.kind === "StatefulSet" ? object.at(["spec", "volumeClaimTemplates"]).items().items : [];
}

/** A volume that was made by hand binds to a claim of its class with no provisioner. */
function hasStaticVolume(deployment: Deployment, className: Field): boolean {
  return volumeClassesOf(deployment).some((each) => each === undefined || each === className.string(""));
}

const volumeClassesOf = concept((deployment: Deployment) =>
  objectsOf(deployment, "PersistentVolume").items.map((volume) => volume.at(["spec", "storageClassName"]).string("")),
);

function isEbs(storageClass: KubernetesObject): boolean {
  const provisioner = storageClass.at([storageClass.isTyped ? "storageProvisioner" : "provisioner"]);
  return EBS_PROVISIONERS.includes(provisioner.string() ?? "");
}

function isMarked(annotations: Field): Truth {
  return or(...DEFAULT_ANNOTATIONS.map((name) => annotations.get(name).is("true")));
}

function marksDefault(deployment: Deployment): Truth {
  const patches = resourcesOf(deployment, "kubernetes_annotations").filter(({ body }) =>
    body.get("kind").is("StorageClass"),
  );
  return or(
    objectsOf(deployment, "StorageClass").some((each) =>
      mayBePatched(deployment, each) ? undefined : isMarked(each.annotations),
    ),
    patches.some(({ body }) => isMarked(body.get("annotations"))),
    installsOf(deployment, EBS_DRIVER).some(({ values }) => values.get(...DEFAULT_CLASS_SWITCH).bool(false)),
    perhaps(runsCommand(deployment, /is-default-class|storage-?class/i) || isInCharts(deployment, DEFAULT_MARK)),
    perhaps(foreignCallsOf(deployment).some(({ declaration, source }) => namesStorage(source, declaration.body))),
  );
}

function namesStorage(source: string, body: Field): boolean {
  const words = [source, ...body.entries().map(({ name }) => name)];
  return words.some((word) => /storage.?class|gp3/i.test(word));
}

function mayInstallDriver(deployment: Deployment): boolean {
  return (
    possibleInstallsOf(deployment).items.some(({ component }) => component === EBS_DRIVER) ||
    deployment.yamlFiles.some(({ text }) => /^[^#\n]*ebs-csi-(driver|controller|node)(?![\w-])/m.test(text)) ||
    objectsOf(deployment, "CSIDriver").items.some(({ name }) => name.is("ebs.csi.aws.com") !== false) ||
    isInCharts(deployment, EBS_DRIVER)
  );
}

/** Whether a release's values, or the templates of its local chart, hold the text. */
function isInCharts(deployment: Deployment, text: string): boolean {
  return possibleInstallsOf(deployment).items.some(({ values: { value }, chart }) => {
    const written = value ? [...valuesWithin(value)].flatMap((part) => textOfValue(part) ?? []) : [];
    const templates = chart?.directory === undefined ? [] : templatesIn(deployment.root.files, chart.directory);
    return [...written, ...templates].some((each) => each.includes(text));
  });
}
