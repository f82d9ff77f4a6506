import { basename, dirname, join } from "node:path/posix";
import { attributeEntry, bodyOf, originOfBlock } from "../evaluate/body";
import { entry, mapValue, stringValue, unknown } from "../evaluate/build";
import { definitionsIn } from "../evaluate/definitions";
import { parseTerraformFile } from "../evaluate/directory";
import { Field } from "../evaluate/field";
import { isUnreadable } from "../evaluate/files";
import { lazy, LazyEntry } from "../evaluate/lazy";
import type { Module } from "../evaluate/module";
import { ModuleInstance } from "../evaluate/module-instance";
import { bind, type Scope } from "../evaluate/scope";
import type { Entry, HclOrigin, MapValue, Value } from "../evaluate/value";
import type { Block, HclDocument } from "../syntax/hcl/nodes";
import type { SourceFile } from "../syntax/source";
import { dependenciesOf } from "./dependencies";
import { functionsOf } from "./functions";
import { inputsWrittenIn } from "./inputs";
import { asMap, mergeDeeply, mergeShallowly } from "./merge";
import { VALUES_FILE } from "./paths";
import type { Session } from "./session";
import { BLOCKS, type Stage } from "./structure";
import { expressionAt } from "./written";

const NOTHING = definitionsIn({ files: [], unreadable: [] });

export interface Include {
  /** Empty for a block with no label. */
  readonly name: string;
  readonly strategy: string;
  /** Missing where the file cannot be read. */
  readonly configuration?: Configuration;
}

/** A block, as one of the files evaluates it. */
export interface Section {
  readonly name: string;
  readonly body: Field;
  readonly place: HclOrigin;
  readonly configuration: Configuration;
}

interface Setting {
  /** What `get_terragrunt_dir()` gives, which in an included file is the unit's folder. */
  readonly directory: string;
  /** The folder that holds the file once Terragrunt has made its copies. */
  readonly home?: string;
  /** The file that includes this one. */
  readonly child?: Configuration;
  /** What a stack passes, which an included file does not see. */
  readonly values?: Value;
  /** The files that `read_terragrunt_config()` has read for the unit, which closes a cycle of them. */
  readonly known?: Map<string, Configuration>;
}

/** One file of Terragrunt's, evaluated lazily for one unit. */
export class Configuration {
  readonly directory: string;
  readonly document: HclDocument;
  /** Stands for the file in the origins of its values. */
  readonly module: Module;
  private readonly known: Map<string, Configuration>;
  private found?: readonly Include[];
  private readonly scopes = new Map<Stage, Scope>();
  private readonly sections = new Map<string, readonly Section[]>();
  private readonly parts: ReadonlyMap<Part, Entry>;

  constructor(
    readonly session: Session,
    readonly file: SourceFile,
    private readonly setting: Setting,
  ) {
    const { directory, home = directory, known = new Map<string, Configuration>() } = setting;
    this.directory = directory;
    this.known = known;
    this.document = parseTerraformFile(file);
    const module = new ModuleInstance(session.root, home, NOTHING, () => undefined);
    this.module = Object.assign(module, { dialect: { functions: functionsOf(this), files: session.files } });
    const parts: Record<Part, () => Value> = {
      locals: () => this.readLocals(),
      inputs: () => this.mergeInputs(),
      dependency: () => dependenciesOf(setting.child ?? this),
      feature: () => this.readFeatures(),
      terraform: () => mapValue(this.merged("terraform").flatMap(({ body }) => body.get("source").entry ?? [])),
      remote_state: () => this.remoteState?.value ?? unknown(),
    };
    this.parts = new Map(PARTS.map((name) => [name, new LazyEntry(stringValue(name), parts[name])]));
  }

  /** What `read_terragrunt_config()` and an exposed `include` give. */
  get value(): Value {
    if (basename(this.file.path) === VALUES_FILE) return this.variablesIn(this.file);
    return { ...mapValue(this.parts.values(), "object", [unknown()]), isNamespace: true };
  }

  /** With those of the included files. */
  get inputs(): MapValue {
    return asMap(this.part("inputs"));
  }

  get includes(): readonly Include[] {
    if (this.found) return this.found;
    // An include's own path sees no include, and an included file may include no other.
    this.found = [];
    if (this.setting.child) return this.found;
    const unread = this.mayHide("include") ? [{ name: "", strategy: "shallow" }] : [];
    return (this.found = [...unread, ...this.blocks("include").map((section) => this.include(section))]);
  }

  /** The files that are merged, each winning over those before it. This one comes last. */
  get layers(): Configuration[] {
    return [...this.mergedIncludes.flatMap(({ configuration }) => configuration ?? []), this];
  }

  get remoteState(): Field | undefined {
    return this.layers
      .flatMap((layer) => layer.attribute("remote_state") ?? layer.blocks("remote_state").map(({ body }) => body))
      .at(-1);
  }

  get terraformConstraint(): Field | undefined {
    return this.layers.flatMap((layer) => layer.attribute("terraform_version_constraint") ?? []).at(-1);
  }

  /** This file's own blocks of a type. */
  blocks(type: string): readonly Section[] {
    const sections = this.sections.get(type) ?? this.written(type).map((node) => this.section(node));
    this.sections.set(type, sections);
    return sections;
  }

  /** The blocks of a type in all layers. */
  merged(type: string): Section[] {
    return this.layers.flatMap((layer) => layer.blocks(type));
  }

  attribute(name: string): Field | undefined {
    const node = this.document.attributes.find((each) => each.name === name);
    if (!node) return undefined;
    const written = attributeEntry(node, undefined, this.scope("whole"));
    return Field.of(mapValue([written]), { file: this.file, ...node.nameRange }).get(name);
  }

  /** Whether text that does not parse may be a block or an attribute of this name. */
  mayHide(name: string): boolean {
    const opening = new RegExp(String.raw`^${name}\b`, "m");
    return this.document.broken.some(({ start, end }) => opening.test(this.file.text.slice(start, end)));
  }

  /** The same for all layers, of which one may not be readable at all. */
  mayLack(name: string): boolean {
    return (
      this.mergedIncludes.some(({ configuration }) => !configuration) ||
      this.layers.some((layer) => layer.mayHide(name))
    );
  }

  /** The folder of the included file that the path functions speak of. */
  includedDirectory(name: string | undefined): string | undefined {
    const { includes } = this;
    if (includes.length === 0) return this.module.directory;
    const include = includes.length === 1 ? includes[0] : includes.find((each) => each.name === name);
    return include?.configuration?.module.directory;
  }

  /** Another file, as `read_terragrunt_config()` sees it. */
  read(file: SourceFile, directory: string): Configuration {
    const key = join(directory, basename(file.path));
    const configuration =
      this.known.get(key) ?? new Configuration(this.session, file, { directory, known: this.known });
    this.known.set(key, configuration);
    return configuration;
  }

  /** The attributes of a tfvars file. */
  variablesIn(file: SourceFile, { attributes, broken } = parseTerraformFile(file)): MapValue {
    const scope = { file, module: this.module, isSealed: true };
    const damaged = broken.flatMap(({ start, end }) => [...file.text.slice(start, end).matchAll(/([\w-]+)"?\s*[=:]/g)]);
    return mapValue([
      ...damaged.map(([, name = ""]) => entry(name, unknown())),
      ...attributes.map((node) => attributeEntry(node, undefined, scope)),
    ]);
  }

  /** Terragrunt evaluates a file in stages, and each sees more names than the one before. */
  scope(stage: Stage): Scope {
    const scope = this.scopes.get(stage) ?? this.createScope(stage);
    this.scopes.set(stage, scope);
    return scope;
  }

  /** This file, and every other that has been read for the unit so far. */
  *allRead(): Generator<Configuration> {
    yield* [this, ...this.includes.flatMap(({ configuration }) => configuration ?? [])];
    yield* this.known.values();
  }

  part(name: Part): Value {
    return this.parts.get(name)?.value ?? unknown();
  }

  private get mergedIncludes(): Include[] {
    return this.includes.filter(({ strategy }) => strategy !== "no_merge");
  }

  private createScope(stage: Stage): Scope {
    if (stage === "include")
      return bind({ file: this.file, module: this.module, isSealed: true }, "values", this.values());
    if (stage === "whole") return bind(this.scope("locals"), "dependency", this.part("dependency"));
    const named = bind(bind(this.scope("include"), "include", this.exposed()), "feature", this.part("feature"));
    return bind(named, "local", { ...asMap(this.part("locals")), isNamespace: true });
  }

  private written(type: string): Block[] {
    return this.document.blocks.filter((block) => block.type === type);
  }

  private section(node: Block): Section {
    const { file, module } = this;
    const place = originOfBlock(node, { file, module });
    const scope = (): Scope => this.scope(BLOCKS[node.type] ?? "whole");
    const body = lazy(() => Field.of(bodyOf([{ file, node }], scope()), place));
    return {
      name: node.labels[0] ?? "",
      place,
      configuration: this,
      get body() {
        return body();
      },
    };
  }

  private include({ name, body, place }: Section): Include {
    const { session, directory, known } = this;
    const strategy = body.get("merge_strategy").string() ?? "shallow";
    const given = body.get("path").value ?? unknown();
    const at = expressionAt(body.get("path")) ?? place;
    const path = session.pathOf(given, directory, at);
    const file = session.require(given, directory, at, "this include");
    if (!file || path === undefined) return { name, strategy };
    const setting = { directory, home: dirname(path), child: this, known };
    return { name, strategy, configuration: new Configuration(session, file, setting) };
  }

  private exposed(): Value {
    const valueOf = ({ configuration }: Include): Value => configuration?.value ?? unknown();
    const [only, ...others] = this.includes;
    if (only?.name === "" && others.length === 0) return valueOf(only);
    const entries = this.includes.map((include) => entry(include.name, valueOf(include)));
    return { ...this.openIfHidden(entries, "include"), isNamespace: true };
  }

  private values(): Value {
    if (this.setting.values) return this.setting.values;
    const file = this.session.files.read(join(this.module.directory, VALUES_FILE));
    return isUnreadable(file) ? unknown() : this.variablesIn(file);
  }

  private readLocals(): Value {
    const entries = this.written("locals").flatMap((block) =>
      block.attributes.map((node) => {
        // The scope holds these very entries, so it is asked for only when one of them is.
        const compute = (): Value => attributeEntry(node, block, this.scope("locals")).value;
        const { key, written } = attributeEntry(node, block, this.scope("include"));
        return new LazyEntry(key, compute, written);
      }),
    );
    return this.openIfHidden(entries, "locals");
  }

  /** A flag can be set from outside, and is otherwise its default. */
  private readFeatures(): Value {
    const flags = (this.setting.child ?? this).merged("feature").map((section) => {
      const compute = (): Value => mapValue([entry("value", section.body.get("default").value ?? unknown())]);
      return new LazyEntry(stringValue(section.name), compute);
    });
    return { ...mapValue(flags, "object", [unknown()]), isNamespace: true };
  }

  private mergeInputs(): Value {
    const scope = this.scope("include");
    return this.mergedIncludes.reduceRight((child, { configuration, strategy }) => {
      const parent = configuration?.inputs ?? asMap(unknown());
      return strategy === "deep" ? mergeDeeply(parent, child, scope) : mergeShallowly([parent, child], scope);
    }, inputsWrittenIn(this));
  }

  private openIfHidden(entries: readonly Entry[], name: string): MapValue {
    return mapValue(entries, "object", this.mayHide(name) ? [unknown()] : []);
  }
}

const PARTS = ["locals", "inputs", "dependency", "feature", "terraform", "remote_state"] as const;
type Part = (typeof PARTS)[number];
