import type { FileSource } from "../../evaluate/files";
import type { PartialList } from "../../evaluate/truth";
import type { Place } from "../../evaluate/value";
import type { SourceFile, Span } from "../../syntax/source";
import type { Cluster } from "../clusters/clusters";
import type { InstallSpec, Via } from "../installs/install";
import type { Document } from "../kubernetes/documents";
import type { KubernetesObject } from "../kubernetes/objects";
import type { KeysOf } from "./object-index";
import type { Stack, Subject } from "../stack";

/** A program that takes files to a cluster. It says where its sources start, and each source says what it renders. */
export interface Tool {
  /** Whether a file is one of its own, such as a kustomization or a helmfile. It must not parse the file. */
  owns?(file: SourceFile): boolean;
  /** What such a file starts, when nothing else leads to it. */
  start?(file: SourceFile, context: Context): Source[];
  /** Matches the text of each manifest with an object that `follow` leads on from. */
  readonly leadsOn?: RegExp;
  /** Matches the text of each other manifest that `follow` may need in order to find its files. */
  readonly consults?: RegExp;
  /** Where an object leads, whether Terraform applies it, a file holds it or a source rendered it. */
  follow?(object: KubernetesObject, context: Context): Source[];
  /** What Terraform starts other than through an object. It may not ask for the stack's objects or installs. */
  bootstrap?(context: Context): Source[];
}

/** Something to render: a folder, a chart, one environment of a helmfile. */
export interface Source {
  /** Of sources with one key and one destination only the first is rendered, which ends every cycle. */
  readonly key: string;
  readonly subject: Subject;
  readonly via: Via;
  /** Missing for the cluster of whatever led here. */
  readonly destination?: Destination;
  /** For a source that Terraform starts, the cluster that it talks to. */
  readonly cluster?: Cluster;
  /** Whether what it renders depends on the clusters that are registered with Argo CD. */
  readonly readsClusters?: boolean;
  /** While this is false the other sources go first, since they may deliver what it reads. */
  isReady?(context: Context): boolean;
  render(context: Context): Rendering;
}

/**
 * The name is matched with the clusters' names and environments. With no match, an `environment` may still mean the
 * only cluster nearby, while a `cluster` means one outside the files. An `unknown` destination never matches: its name
 * only keeps it apart from others.
 */
export interface Destination {
  readonly kind: "cluster" | "environment" | "unknown";
  readonly name: string;
}

/** The documents and releases get their cluster from the source's destination. */
export interface Rendering {
  readonly documents?: readonly Document[];
  readonly releases?: readonly InstallSpec[];
  readonly sources?: readonly Source[];
  /** False when it may deliver anything else too, which keeps rules from calling something missing. */
  readonly isComplete: boolean;
}

export interface Context {
  /** For its Terraform. It declares nothing when an entry point is outlined, or belongs to no cluster. */
  readonly stack: Stack;
  /** Only the files and the destinations are wanted, so what cannot lead on need not be rendered. */
  readonly isOutline: boolean;
  /** A file that is read through this, before `render` returns, is delivered, and no longer loose YAML. */
  readonly files: FileSource;
  /** A manifest's documents. An outline leaves out those that no tool needs. */
  documentsIn(file: SourceFile): PartialList<Document>;
  /** The objects of a kind that Terraform applies, that lie loose, or that have reached this destination so far. */
  objects(kind: string): readonly KubernetesObject[];
  /**
   * The first object of this kind that has one of the keys, found by an index. `keysOf` must be the same function each
   * time.
   */
  objectWithKey(kind: string, keysOf: KeysOf, keys: readonly string[]): KubernetesObject | undefined;
  /** Only where the files prove that the path leads nowhere. */
  noteDeadPath(path: DeadPath): void;
  /** Only where the files prove that a tool will not find the object. */
  noteDeadReference(reference: DeadReference): void;
  noteUnresolved(at: Span, message: string): void;
}

/** A file or a folder that a tool is told to read, and that does not exist. */
export interface DeadPath {
  readonly subject: Subject;
  /** Where the path is written. */
  readonly at: Place;
  /** Absolute. */
  readonly path: string;
  /** Completes "…does not exist, so": `Kustomize cannot build overlays/prod`. */
  readonly consequence: string;
  /** It is missing from a copy of the repository that the tool reads. */
  readonly isInCopy?: true;
}

/** A name of an object that does not exist. */
export interface DeadReference {
  readonly subject: Subject;
  readonly at: Place;
  readonly message: string;
  /** The name, for `diagnose`. */
  readonly about?: { readonly name: readonly string[] };
}
