import { groupBy } from "../../common/collections";
import { type FileSource, isUnreadable } from "../../evaluate/files";
import { lazy } from "../../evaluate/lazy";
import type { Unresolved } from "../../evaluate/module";
import { PartialList } from "../../evaluate/truth";
import { LIMITS } from "../../facts/limits";
import type { SourceFile } from "../../syntax/source";
import type { Cluster } from "../clusters/clusters";
import { ANY_COMPONENT, type InstallSpec } from "../installs/install";
import { opaqueSpec } from "../installs/readers/opaque";
import { type Document, documentsInFile } from "../kubernetes/documents";
import type { KubernetesObject } from "../kubernetes/objects";
import { manifestObjects, writtenObjectsOf } from "../kubernetes/written-objects";
import type { Stack } from "../stack";
import { firstWithKey } from "./object-index";
import type { Context, DeadPath, DeadReference, Destination, Rendering, Source } from "./tool";
import { TOOLS } from "./tools";

/** The destinations that were named on the way to something. With none, it stays where its entry point is applied. */
export type Route = readonly Destination[];

/** All that took one route. */
export interface RouteContents {
  readonly route: Route;
  readonly objects: KubernetesObject[];
  readonly releases: InstallSpec[];
  readonly deadPaths: DeadPath[];
  readonly deadReferences: DeadReference[];
  readonly unresolved: Unresolved[];
  /** The paths of the files that were read. */
  readonly files: Set<string>;
  /** Those of them that hold whole objects. */
  readonly manifests: Set<string>;
  isComplete: boolean;
  readsClusters: boolean;
}

/** Where something stands in an expansion. */
interface Position {
  readonly route: Route;
  /** The routes that are asked for. Missing for all of them. */
  readonly wanted?: readonly Route[];
  readonly cluster?: Cluster;
  /** The block whose unknown `count` decides whether any of this is applied. */
  readonly doubt?: Document["declaration"];
}

export function routeKey(route: Route): string {
  return route.map(({ name }) => `/${name}`).join("");
}

export function startsWith(route: Route, start: Route): boolean {
  return start.every(({ name }, index) => route[index]?.name === name);
}

/** Follows entry points to all that they deliver. */
export class Expansion {
  private readonly byRoute = new Map<string, RouteContents>();
  private readonly byKind = new Map<string, KubernetesObject[]>();
  private isPastLimit = false;
  private readonly seen = new Set<string>();
  private pending: { source: Source; position: Position }[] = [];
  private readonly written = lazy(() => groupBy(writtenObjectsOf(this.stack), ({ kind }) => kind));

  /** An outline only finds the files and the routes, so it parses no manifest that cannot lead on. */
  constructor(
    private readonly stack: Stack,
    private readonly isOutline = false,
  ) {}

  startFromStack(wanted?: readonly Route[]): void {
    const position = { route: [], wanted };
    const context = this.contextAt(position);
    for (const tool of TOOLS) this.enqueue(tool.bootstrap?.(context) ?? [], position);
    for (const object of writtenObjectsOf(this.stack)) {
      const doubt = object.declaration?.isCertain === false ? object.declaration : undefined;
      this.follow(object, { ...position, cluster: object.cluster, doubt });
    }
  }

  startFromFile(file: SourceFile, cluster?: Cluster, wanted?: readonly Route[]): void {
    const position = { route: [], wanted, cluster };
    const context = this.contextAt(position);
    const owner = TOOLS.find((tool) => tool.owns?.(file));
    this.contentsAt([]).files.add(file.path);
    if (owner) {
      this.enqueue(owner.start?.(file, context) ?? [], position);
      return;
    }
    const { items: documents, isComplete } = context.documentsIn(file);
    this.receive({ documents, isComplete }, position);
  }

  /** Renders all that was started, and all that it leads to. */
  finish(): RouteContents[] {
    while (this.pending.length > 0) {
      const round = this.pending;
      const ready = round.filter(({ source, position }) => source.isReady?.(this.contextAt(position)) !== false);
      const chosen = new Set(ready.length > 0 ? ready : round);
      this.pending = round.filter((each) => !chosen.has(each));
      for (const { source, position } of chosen) this.render(source, position);
    }
    return [...this.byRoute.values()];
  }

  private enqueue(sources: readonly Source[], from: Position): void {
    for (const source of sources) {
      const { destination, subject } = source;
      const isOnward = destination && destination.name !== from.route.at(-1)?.name;
      const route = isOnward ? [...from.route, destination] : from.route;
      const cluster = source.cluster ?? from.cluster;
      const key = `${destination?.name ?? route.at(-1)?.name ?? ""} ${cluster?.label ?? ""} ${source.key}`;
      if (this.seen.has(key) || from.wanted?.every((wanted) => !startsWith(wanted, route))) continue;
      if (this.seen.size >= LIMITS.gitOpsSources) {
        this.stopAt(source, from);
        return;
      }
      this.seen.add(key);
      const doubt = subject.declaration?.isCertain === false ? subject.declaration : from.doubt;
      this.pending.push({ source, position: { ...from, route, cluster, doubt } });
    }
  }

  private stopAt({ subject }: Source, { route }: Position): void {
    const contents = this.contentsAt(route);
    const message = `${subject.label} and what follows it are not checked: they are past the limit of ${LIMITS.gitOpsSources} sources for one cluster.`;
    if (!this.isPastLimit) contents.unresolved.push({ at: subject.place, message });
    this.isPastLimit = true;
    contents.isComplete = false;
  }

  private render(source: Source, position: Position): void {
    if (source.readsClusters) this.contentsAt(position.route).readsClusters = true;
    const rendering = source.render(this.contextAt(position));
    const anything = rendering.isComplete ? [] : [opaqueSpec(source.subject, source.via, ANY_COMPONENT, false)];
    this.receive({ ...rendering, releases: [...(rendering.releases ?? []), ...anything] }, position);
  }

  private receive({ documents = [], releases = [], sources = [], isComplete }: Rendering, position: Position): void {
    const { cluster, doubt, route, wanted } = position;
    const contents = this.contentsAt(route);
    const objects = new PartialList(documents, isComplete).flatMap((document) =>
      manifestObjects({ ...document, cluster, declaration: document.declaration ?? doubt }),
    );
    // Objects that stop partway along a wanted route belong to another cluster.
    const isPassing = wanted?.every(({ length }) => length !== route.length) ?? false;
    for (const object of objects) {
      const key = `${routeKey(route)} ${object.kind}`;
      if (!this.byKind.get(key)?.push(object)) this.byKind.set(key, [object]);
      if (!isPassing) contents.objects.push(object);
      this.follow(object, position);
    }
    this.enqueue(sources, position);
    if (isPassing) return;
    for (const release of releases) contents.releases.push({ ...release, cluster, ...(doubt && { isCertain: false }) });
    contents.isComplete &&= objects.isComplete;
  }

  private follow(object: KubernetesObject, position: Position): void {
    const context = this.contextAt(position);
    for (const tool of TOOLS) this.enqueue(tool.follow?.(object, context) ?? [], position);
  }

  private contentsAt(route: Route): RouteContents {
    const contents = this.byRoute.get(routeKey(route)) ?? nothingAlong(route);
    this.byRoute.set(routeKey(route), contents);
    return contents;
  }

  /**
   * The objects of a kind: first those of this route, then those of its parents, and last those that no tool delivers.
   */
  private listsOf(kind: string, route: Route): KubernetesObject[][] {
    const routes = [route, ...route.map((_, index) => route.slice(0, index))];
    const lists = [...routes.map((each) => this.byKind.get(`${routeKey(each)} ${kind}`)), this.written().get(kind)];
    return lists.filter((objects) => objects !== undefined);
  }

  private contextAt({ route }: Position): Context {
    const { stack } = this;
    const contents = this.contentsAt(route);
    return {
      stack,
      isOutline: this.isOutline,
      files: recording(stack.root.files, contents.files),
      documentsIn: (file) => {
        contents.manifests.add(file.path);
        return this.isOutline && !isNeededInOutline(file) ? PartialList.unknown() : documentsInFile(file);
      },
      objects: (kind) => this.listsOf(kind, route).flat(),
      objectWithKey: (kind, keysOf, keys) =>
        this.listsOf(kind, route)
          .map((objects) => firstWithKey(objects, keysOf, keys))
          .find(Boolean),
      noteDeadPath: (path) => void contents.deadPaths.push(path),
      noteDeadReference: (reference) => void contents.deadReferences.push(reference),
      noteUnresolved: (at, message) => void contents.unresolved.push({ at, message }),
    };
  }
}

function nothingAlong(route: Route): RouteContents {
  const lists = { objects: [], releases: [], deadPaths: [], deadReferences: [], unresolved: [] };
  return { route, ...lists, files: new Set(), manifests: new Set(), isComplete: true, readsClusters: false };
}

function isNeededInOutline({ text }: SourceFile): boolean {
  return TOOLS.some(({ leadsOn, consults }) => leadsOn?.test(text) || consults?.test(text));
}

function recording(files: FileSource, paths: Set<string>): FileSource {
  return {
    list: (directory) => files.list(directory),
    isIgnored: (path) => files.isIgnored?.(path) ?? false,
    read(path) {
      const file = files.read(path);
      if (!isUnreadable(file)) paths.add(file.path);
      return file;
    },
  };
}
