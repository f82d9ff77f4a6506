import { distinctBy, groupBy } from "../../common/collections";
import { isUnreadable } from "../../evaluate/files";
import { sketch } from "../../evaluate/text";
import { PartialList } from "../../evaluate/truth";
import { type SourceFile, spanKey } from "../../syntax/source";
import { type Cluster, clustersOf, soleClusterOf } from "../clusters/clusters";
import type { InstallSpec } from "../installs/install";
import type { KubernetesObject } from "../kubernetes/objects";
import { isSample } from "../kubernetes/samples";
import { cached, type Stack } from "../stack";
import { type RouteContents, Expansion, type Route, routeKey } from "./expansion";
import { pathFromRepository } from "./paths";
import type { DeadPath, DeadReference } from "./tool";

/** What one entry point sends along one route. With neither `file` nor `hub`, the stack's own Terraform starts it. */
export interface Delivery {
  readonly file?: SourceFile;
  /** Another stack, whose Terraform starts it, or in which the file finds the clusters that are registered. */
  readonly hub?: Stack;
  readonly route: Route;
  /** The name of its cluster, for a stack that has several. */
  readonly cluster?: string;
}

/** What GitOps tools bring to a stack. */
export interface Delivered {
  readonly objects: PartialList<KubernetesObject>;
  readonly releases: readonly InstallSpec[];
  readonly deadPaths: readonly DeadPath[];
  readonly deadReferences: readonly DeadReference[];
  /** The paths of the files that they read. */
  readonly files: ReadonlySet<string>;
}

/** A folder to be copied, whose paths and names lead somewhere only once it has been filled in. */
const SCAFFOLD = /(^|\/)[._]?(templates?|skeleton|scaffold)\//i;

export const deliveredTo = cached((stack: Stack): Delivered => {
  const all = [...ownContents(stack), ...contentsFromHubs(stack)];
  const notices = all.flatMap(({ unresolved }) => unresolved);
  for (const { at, message } of distinctBy(notices, (notice) => notice.message)) stack.root.noteUnresolved(at, message);
  const objects = PartialList.concat(all.map((each) => new PartialList(each.objects, each.isComplete)));
  const isInEarnest = ({ at: { file } }: DeadPath | DeadReference): boolean =>
    !isSample(stack.root, file) && !SCAFFOLD.test(pathFromRepository(stack.root.files, file.path, file.path));
  return {
    // A folder that syncs itself delivers its objects twice. The later copy is the one that the cluster gets.
    objects: new PartialList(distinctBy(objects.items.toReversed(), identityOf).reverse(), objects.isComplete),
    releases: all.flatMap(({ releases }) => releases),
    deadPaths: distinctBy(
      all.flatMap(({ deadPaths }) => deadPaths).filter(isInEarnest),
      ({ at, path }) => `${spanKey(at)} ${path}`,
    ),
    deadReferences: distinctBy(all.flatMap(({ deadReferences }) => deadReferences).filter(isInEarnest), ({ at }) =>
      spanKey(at),
    ),
    files: new Set(all.flatMap(({ files }) => [...files])),
  };
});

/** Terraform's values can lead a tool to files that its outline did not reach. */
export function looseFilesOf(stack: Stack): SourceFile[] {
  return stack.yamlFiles.filter(({ path }) => !deliveredTo(stack).files.has(path));
}

export function isLoose(stack: Stack, { path }: SourceFile): boolean {
  return loosePathsOf(stack).has(path);
}

const loosePathsOf = cached((stack: Stack) => new Set(looseFilesOf(stack).map(({ path }) => path)));

/** The files that lie loose, and those that are delivered. */
export function yamlFilesOf(stack: Stack): SourceFile[] {
  const delivered = [...deliveredTo(stack).files].map((path) => stack.root.files.read(path));
  return [...stack.yamlFiles, ...delivered.flatMap((file) => (isUnreadable(file) ? [] : [file]))];
}

function ownContents(stack: Stack): RouteContents[] {
  const expansion = new Expansion(stack);
  const byFile = groupBy(
    stack.deliveries.filter(({ hub }) => !hub),
    ({ file }) => file,
  );
  expansion.startFromStack([[], ...(byFile.get(undefined) ?? []).map(({ route }) => route)]);
  for (const [file, deliveries] of byFile) {
    const routes = deliveries.map(({ route }) => route);
    if (file) expansion.startFromFile(file, clusterOf(stack, deliveries[0]), routes);
  }
  return expansion.finish().map((contents) => {
    const delivery = contents.route.length > 0 ? deliveryOf(contents, stack.deliveries) : undefined;
    return delivery ? movedTo(clusterOf(stack, delivery), contents) : contents;
  });
}

function contentsFromHubs(stack: Stack): RouteContents[] {
  return [...groupBy(stack.deliveries, ({ hub }) => hub)].flatMap(([hub, deliveries]) => {
    if (!hub) return [];
    const expansion = new Expansion(hub);
    for (const [file, own] of groupBy(deliveries, (delivery) => delivery.file)) {
      const routes = own.map(({ route }) => route);
      if (file) expansion.startFromFile(file, undefined, routes);
      else expansion.startFromStack(routes);
    }
    return expansion.finish().flatMap((contents) => {
      const delivery = deliveryOf(contents, deliveries);
      return delivery ? [movedTo(clusterOf(stack, delivery), contents)] : [];
    });
  });
}

function deliveryOf({ route }: RouteContents, deliveries: readonly Delivery[]): Delivery | undefined {
  return deliveries.find((delivery) => routeKey(delivery.route) === routeKey(route));
}

function clusterOf(stack: Stack, { cluster }: Delivery): Cluster | undefined {
  return soleClusterOf(stack) ?? clustersOf(stack).find(({ name }) => cluster !== undefined && name.is(cluster));
}

function movedTo(cluster: Cluster | undefined, contents: RouteContents): RouteContents {
  return {
    ...contents,
    objects: contents.objects.map((object) => ({ ...object, cluster })),
    releases: contents.releases.map((release) => ({ ...release, cluster })),
  };
}

function identityOf({ body, kind, name, namespace, cluster }: KubernetesObject): string {
  return [
    spanKey(body.place),
    kind,
    ...[name, namespace].map(({ value }) => value && sketch(value)),
    cluster?.label,
  ].join(" ");
}
