import { relative } from "node:path/posix";
import { irreplaceably } from "../common/reuse";
import type { SourceFile } from "../syntax/source";
import { attributeEntry } from "./body";
import { entry, mapValue, stringValue, unknown } from "./build";
import { BlockInstance } from "./declaration";
import type { Definition, Definitions } from "./definitions";
import { type Expansion, expansionOf, gather } from "./instances";
import { LazyEntry } from "./lazy";
import type { Declaration, DeclarationKind, HiddenBlock, Module, Root } from "./module";
import { impliedCallIn } from "./runner";
import { conceal } from "./secrets";
import type { Entry, Value } from "./value";
import { type Inputs, variableValue } from "./variables";

/** What a module needs of its root beyond what everyone may see. */
export interface Loader extends Root {
  /** How many more instances the root may have. */
  room: number;
  loadChild(call: Declaration): Module | undefined;
}

interface Instances extends Expansion {
  readonly declarations: readonly Declaration[];
}

export class ModuleInstance implements Module {
  readonly files: readonly SourceFile[];
  readonly hidden: readonly HiddenBlock[];
  private readonly namespaces = new Map<string, Value>();
  private readonly instances = new Map<Definition, Instances>();
  private readonly byKind = new Map<DeclarationKind, readonly Declaration[]>();

  constructor(
    readonly root: Loader,
    readonly directory: string,
    readonly definitions: Definitions,
    private readonly inputs: Inputs,
    readonly call?: Declaration,
  ) {
    this.files = definitions.files.map(({ file }) => file);
    this.hidden = definitions.hidden;
  }

  resolve(name: string): Value {
    let namespace = this.namespaces.get(name) ?? this.root.run?.interpolated.get(name);
    if (!namespace) this.namespaces.set(name, (namespace = namespaceOf(this.members(name))));
    return namespace;
  }

  declarations(kind: DeclarationKind): readonly Declaration[] {
    const found = this.byKind.get(kind) ?? this.defined(kind).flatMap((each) => this.instancesOf(each));
    this.byKind.set(kind, found);
    return found;
  }

  instancesOf(definition: Definition): readonly Declaration[] {
    return this.expand(definition).declarations;
  }

  private members(namespace: string): Entry[] {
    switch (namespace) {
      case "var":
        return this.defined("variable").map((each) => named(each.name, () => variableValue(each, this, this.inputs)));
      case "local":
        return [...this.definitions.locals.values()].map(({ file, node, container }) =>
          attributeEntry(node, container, { file, module: this }),
        );
      case "path":
        return [
          entry("module", stringValue(relative(this.root.module.directory, this.directory) || ".")),
          entry("root", stringValue(".")),
          entry("cwd", stringValue(this.root.module.directory)),
        ];
      case "terraform":
        return [entry("workspace", this.root.workspace)];
      case "module":
        return this.objects("module", "module");
      case "data":
        return [...new Set(this.defined("data").map(({ type }) => type))].map((type) =>
          named(type, () => namespaceOf(this.objects("data", type))),
        );
      default:
        return this.objects("resource", namespace);
    }
  }

  private objects(kind: DeclarationKind, type: string): Entry[] {
    const ofType = this.definitions.blocks.filter(
      (each) => each.type === type && each.kind === kind && !each.body && !each.repeats,
    );
    return ofType.map((definition) =>
      named(definition.name, () => {
        const instances = this.expand(definition);
        return gather(instances, instances.declarations.map(valueOf));
      }),
    );
  }

  private defined(kind: DeclarationKind): Definition[] {
    return this.definitions.blocks.filter((definition) => definition.kind === kind);
  }

  private expand(definition: Definition): Instances {
    const known = this.instances.get(definition);
    if (known) return known;
    const expansion = this.expansionOf(definition);
    const declarations = expansion.repetitions.map(
      (repetition) =>
        new BlockInstance(definition, repetition, expansion.argument, this, (call) =>
          irreplaceably(() => this.root.loadChild(call)),
        ),
    );
    if (definition.kind !== "variable" && definition.kind !== "output") this.root.room -= declarations.length;
    const instances = { ...expansion, declarations };
    this.instances.set(definition, instances);
    return instances;
  }

  private expansionOf(definition: Definition): Expansion {
    // A count that needs its own block, which is a cycle, sees no instance.
    this.instances.set(definition, { repetitions: [], declarations: [] });
    try {
      return irreplaceably(() => expansionOf(definition, this, this.root.room));
    } finally {
      this.instances.delete(definition);
    }
  }
}

function valueOf(declaration: Declaration): Value {
  const { child } = declaration;
  return child ? outputsOf(child) : { kind: "unknown", reference: { target: declaration, path: [] } };
}

export function outputsOf(module: Module): Value {
  const call = module.root.run && impliedCallIn(module);
  if (call) return valueOf(call);
  const outputs = module.declarations("output").map((output) => named(output.name, () => outputValue(output)));
  return module.hidden.length > 0 ? namespaceOf(outputs) : mapValue(outputs);
}

function outputValue({ body, module }: Declaration): Value {
  const value = body.get("value").value ?? unknown();
  return body.get("sensitive").bool(false) ? conceal(value, module.root) : value;
}

function named(name: string, compute: () => Value): Entry {
  return new LazyEntry(stringValue(name), compute);
}

/** A name that is not declared may be in a block that does not parse, and `try` does not forgive it either way. */
function namespaceOf(members: readonly Entry[]): Value {
  return { ...mapValue(members, "object", [unknown()]), isNamespace: true };
}
