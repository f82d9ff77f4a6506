import { join } from "node:path/posix";
import type { Field } from "../../../evaluate/field";
import { isUnreadable, type Unreadable } from "../../../evaluate/files";
import type { FieldSpec, NameReference } from "../../../facts/kustomize";
import type { SourceFile } from "../../../syntax/source";
import type { InstallSpec } from "../../installs/install";
import type { Subject } from "../../stack";
import { isSupplied } from "../../terraform/missing-files";
import { isInOriginalOf, pathFromRepository } from "../paths";
import type { Context } from "../tool";
import type { Resource } from "./resource";

/** What a build has gathered so far. Each kustomization adds to it, and then changes all of it. */
export class Accumulation {
  resources: Resource[] = [];
  releases: InstallSpec[] = [];
  /** From `configurations`. */
  nameReferences: NameReference[] = [];
  fields: Record<"namespace" | "commonLabels" | "commonAnnotations" | "images", FieldSpec[]> = {
    namespace: [],
    commonLabels: [],
    commonAnnotations: [],
    images: [],
  };
  /** The names that `vars` declare. */
  variables: string[] = [];
  isComplete = true;
  /** It holds objects that are not known but do no harm to be left out: a chart's, or custom resource definitions. */
  hasUnseen = false;

  /** Whether an object that is not among the resources surely does not exist. */
  get isClosed(): boolean {
    return this.isComplete && !this.hasUnseen;
  }

  absorb(other: Accumulation): void {
    this.resources = this.resources.concat(other.resources);
    this.releases = this.releases.concat(other.releases);
    this.nameReferences = this.nameReferences.concat(other.nameReferences);
    this.variables = this.variables.concat(other.variables);
    for (const [key, fields] of Object.entries(this.fields))
      fields.push(...other.fields[key as keyof typeof this.fields]);
    this.isComplete &&= other.isComplete;
    this.hasUnseen ||= other.hasUnseen;
  }
}

/** One kustomization, as it is applied. */
export class Layer {
  constructor(
    readonly context: Context,
    readonly subject: Subject,
    readonly body: Field,
    /** Where its paths start. */
    readonly directory: string,
    readonly built: Accumulation,
  ) {}

  /** The items of one of its lists. If there may be more, the build is incomplete. */
  list(key: string, from = this.body): readonly Field[] {
    const { items, isComplete } = from.get(key).items();
    this.built.isComplete &&= isComplete;
    return items.filter(({ isAbsent }) => !isAbsent);
  }

  /** The file that a field names. If there is none to read, it says why. */
  read(field: Field, name = field.string()): SourceFile | undefined {
    const file = name === undefined || isRemote(name) ? undefined : this.context.files.read(join(this.directory, name));
    if (file && !isUnreadable(file)) return file;
    if (name === undefined) this.giveUp(field, "This path is not known");
    else if (file) this.failToRead(field, name, file);
    else this.giveUp(field, `${withoutCredentials(name)} is not in this repository`);
    return undefined;
  }

  failToRead(field: Field, name: string, { unreadable, why }: Unreadable): void {
    const { context, subject, directory } = this;
    const path = join(directory, name, ".");
    if (unreadable !== "missing") this.giveUp(field, `${name} ${why}`);
    else if (isSupplied(context.stack.root.files, field.place.file, path))
      this.giveUp(field, `${name} is not committed`);
    else if (name.endsWith(".clusterserviceversion.yaml")) this.giveUp(field, `${name} is made by the Operator SDK`);
    else if (isInOriginalOf(context.stack.root.files, directory, name))
      this.giveUp(field, `${name} exists only beside the folder that this one seems meant to be copied over`);
    else context.noteDeadPath({ subject, at: field.place, path, consequence: this.failure });
  }

  private giveUp({ place }: Field, reason: string): void {
    const message = `${reason}, so what it adds or changes is not checked, and nothing is reported as missing beside it. Keep a copy in the repository to have it checked.`;
    this.context.noteUnresolved(place, message);
  }

  /** For a name that Kustomize looks for among the resources, and finds nothing under. */
  failToFind(name: Field, what: string, hint = ""): void {
    if (!this.built.isClosed) return;
    const message = `${what} is not among the resources, so ${this.failure}.${hint}`;
    this.context.noteDeadReference({
      subject: this.subject,
      at: name.place,
      message,
      about: { name: [name.string() ?? ""] },
    });
  }

  change(convert: (resource: Resource) => Resource | readonly Resource[]): void {
    this.built.resources = this.built.resources.flatMap(convert);
  }

  private get failure(): string {
    const folder = pathFromRepository(this.context.stack.root.files, this.subject.place.file.path, this.directory);
    return `Kustomize will fail to build ${folder || "the top directory"}`;
  }
}

export function isRemote(path: string): boolean {
  return /^[/~]|:\/\/|^git(::|@)|^(github\.com|gitlab\.com|bitbucket\.org)[/:]|\.git\/\/|\?(ref|version)=/.test(path);
}

function withoutCredentials(address: string): string {
  return address.replace(/\/\/[^/]*@/, "//").replace(/\?.*/s, "");
}
