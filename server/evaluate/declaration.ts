import type { Block } from "../syntax/hcl/nodes";
import { bodyOf, originOfBlock } from "./body";
import type { Definition } from "./definitions";
import { Field } from "./field";
import type { Repetition } from "./instances";
import { lazy } from "./lazy";
import type { Declaration, DeclarationKind, Module } from "./module";
import type { Entry, HclOrigin, Reference, Value } from "./value";

export class BlockInstance implements Declaration {
  readonly kind: DeclarationKind;
  readonly type: string;
  readonly name: string;
  readonly key?: string | number;
  readonly block: Block;
  readonly layers: Definition["layers"];
  readonly place: HclOrigin;
  readonly isCertain: boolean;
  readonly address: string;
  private readonly evaluateBody: () => Field;
  private readonly loadChild: (() => Module | undefined) | undefined;

  constructor(
    { kind, type, name, layers, body, repeats }: Definition,
    { key, bindings, isCertain }: Repetition,
    repeatedBy: Entry | undefined,
    readonly module: Module,
    childOf: (call: Declaration) => Module | undefined,
  ) {
    const scope = { file: layers[0].file, module, bindings };
    this.kind = kind;
    this.type = type;
    this.name = name;
    this.key = key;
    this.layers = layers;
    this.block = layers[0].node;
    this.place = originOfBlock(this.block, scope);
    this.isCertain = isCertain && !repeats && (module.call?.isCertain ?? true);
    this.evaluateBody = lazy(() =>
      Field.of(body ? { ...body, origin: this.place } : bodyOf(layers, scope, repeatedBy), this.place),
    );
    this.loadChild = kind === "module" ? lazy(() => childOf(this)) : undefined;
    const prefix = (module.call ? `${module.call.address}.` : "") + (kind === "data" ? "data." : "");
    const label = this.block.isImplied ? "unit" : type;
    this.address = prefix + (name ? `${label}.${name}` : label) + (key === undefined ? "" : `[${JSON.stringify(key)}]`);
  }

  get id(): string {
    return `${this.module.root.id}::${this.address}`;
  }

  get body(): Field {
    return this.evaluateBody();
  }

  get child(): Module | undefined {
    return this.loadChild?.();
  }

  read(path: Reference["path"]): Value | undefined {
    return this.module.root.resolver.attributeOf(this, path);
  }
}
