import { groupBy } from "../../../server/common/collections";
import { memoisedWeakly } from "../../../server/common/memo";
import { argumentOf, type Definition, type Written } from "../../../server/evaluate/definitions";
import type { Module } from "../../../server/evaluate/module";
import { traversalOf, type Use, usesIn } from "../../../server/evaluate/uses";
import type { InputType } from "../../../server/facts/modules/input-type";
import type { Setting } from "../../../server/facts/plan/rows";
import { nameIn, nameOf, outputIn } from "../../../server/model/plan/graph";
import type { Attribute, Block } from "../../../server/syntax/hcl/nodes";
import { textOf } from "../../../server/syntax/source";
import { readType } from "../types";

/** A `count`, a `for_each` or an output in a module's source, and the settings that can reach it. */
export interface Site {
  /** The names of the module calls that lead to the block, and then the block's own. */
  readonly address: readonly string[];
  readonly settings: ReadonlyMap<Setting, Input>;
  readonly dataSources: readonly string[];
  /** All the source that decides it. Releases that have the same need only one experiment. */
  readonly source: string;
}

export interface Input {
  readonly type: InputType;
  /** The source of its default. A part of an input has none. */
  readonly fallback?: string;
}

/** The inputs whose entries are objects, of which each attribute is a setting. */
export const MAP_OF_OBJECTS = /^(\w*node_groups|fargate_profiles|(cluster_|eks_)?addons|access_entries)$/;
const ENTRY_ATTRIBUTE = /(?:lookup\((?:each\.value|v|entry_val), "|\b(?:each\.value|v|entry_val)\.)(\w+)/g;

/** The outputs of a node group that configurations loop over. */
const USEFUL_PART =
  /^(iam_role_(arn|name)|autoscaling_group_name|node_group_(arn|id)|launch_template_id|security_group_id)$/;

export function countSites(module: Module): Site[] {
  return module.definitions.blocks.flatMap((definition) => {
    const own = repetitionOf(definition);
    const child = childOf(module, definition);
    return [...(own ? [siteOf(module, definition, own)] : []), ...(child ? countSites(child) : [])];
  });
}

/** By name. An output that is a whole `for_each` of modules is a site for each of their outputs, as `NAME.*.PART`. */
export function outputSites(module: Module): [string, Site][] {
  return outputsOf(module).flatMap(([definition, value]): [string, Site][] => {
    const path = traversalOf(value.node.value);
    const call = path?.length === 2 ? definitionsOf(module).get(nameIn({ path })) : undefined;
    const child = call && argumentOf(call, "for_each") && childOf(module, call);
    if (!child) return [[definition.name, siteOf(module, definition, value)]];
    const parts = outputsOf(child).filter(([part]) => USEFUL_PART.test(part.name));
    return parts.map(([part, inner]) => [`${definition.name}.*.${part.name}`, siteOf(child, part, inner)]);
  });
}

function outputsOf(module: Module): [Definition, Written<Attribute>][] {
  return module.definitions.blocks.flatMap((definition): [Definition, Written<Attribute>][] => {
    const value = definition.kind === "output" ? argumentOf(definition, "value") : undefined;
    return value ? [[definition, value]] : [];
  });
}

function siteOf(home: Module, definition: Definition, start: Written<Attribute>): Site {
  const address = [nameOf(definition)];
  const texts = new Set<string>();
  const variables = new Map<string, Definition>();
  const settings = new Map<Setting, Input>();
  const innerTypes = new Map<string, InputType>();
  const dataSources = new Set<string>();
  const keys = new Set<string>();
  const seen = new Map<Module, Set<Attribute>>();

  const visit = (module: Module, written: Written<Attribute> | undefined): void => {
    if (!written || seen.get(module)?.has(written.node)) return;
    seen.set(module, (seen.get(module) ?? new Set<Attribute>()).add(written.node));
    const text = sourceOf(written);
    texts.add(`${written.node.name}=${text}`);
    for (const [, key = ""] of module.call ? [] : text.matchAll(ENTRY_ATTRIBUTE)) keys.add(key);
    for (const use of usesByAttribute(module).get(written.node) ?? []) follow(module, use);
  };
  const follow = (module: Module, use: Use): void => {
    const [head, name = "", attribute] = use.path.map(String);
    const target = definitionsOf(module).get(nameIn(use));
    if (head === "local") visit(module, module.definitions.locals.get(name));
    if (!target) return;
    texts.add(nameIn(use));
    if (head === "var") {
      const type = MAP_OF_OBJECTS.test(name) ? "" : sourceOf(argumentOf(target, "type"));
      texts.add([name, type, sourceOf(argumentOf(target, "default")), sourceOf(argumentOf(target, "nullable"))].join());
      const call = callOf(module);
      if (call && module.call) visit(module.call.module, argumentOf(call, name));
      if (call) innerTypes.set(name, inputOf(target).type);
      else variables.set(name, target);
      if (!call && name.endsWith("_defaults") && attribute) settings.set(`${name}.${attribute}`, { type: "any" });
      return;
    }
    visit(module, repetitionOf(target));
    const child = childOf(module, target);
    const output = child && outputIn(use, target);
    // A loop over a module's instances names the output apart from the module.
    const isRead = (each: string): boolean =>
      output === undefined
        ? sourceOf({ file: use.at.file, node: use.attribute }).includes(`.${each}`)
        : each === output;
    const [{ file, node: block }] = target.layers;
    if (child) for (const [each, value] of outputsOf(child)) if (isRead(each.name)) visit(child, value);
    if (head === "data") dataSources.add(name);
    // Any argument can defer a data source, whereas a resource only echoes the one that is read.
    const read = attributesIn(block).filter((each) => head === "data" || (!child && use.path.includes(each.name)));
    for (const node of read) visit(module, { file, node });
  };

  for (let module = home; module.call; module = module.call.module) {
    const call = callOf(module);
    address.unshift(nameOf(module.call));
    visit(module.call.module, call && repetitionOf(call));
  }
  visit(home, start);

  for (const setting of settings.keys())
    settings.set(setting, { type: innerTypes.get(setting.replace(/.*\./, "")) ?? "any" });
  for (const [name, variable] of variables) {
    if (name.endsWith("_defaults") && [...settings.keys()].some((each) => each.startsWith(`${name}.`))) continue;
    const input = inputOf(variable);
    settings.set(name, input);
    const element = typeof input.type === "object" && "map" in input.type ? input.type.map : "any";
    for (const key of MAP_OF_OBJECTS.test(name) ? keys : []) {
      const type =
        typeof element === "object" && "object" in element ? element.object[key] : (innerTypes.get(key) ?? "any");
      if (type) settings.set(`${name}.*.${key}`, { type });
      // The whole type changes with most releases, so only this attribute's line counts.
      texts.add(
        new RegExp(`^ {4}${key} .*`, "m").exec(sourceOf(argumentOf(variable, "type")))?.[0].replace(/ +/g, "") ?? "",
      );
    }
  }
  return { address, settings, dataSources: [...dataSources], source: [...address.slice(0, -1), ...texts].join("\n") };
}

const inputOf = memoisedWeakly((variable: Definition): Input => {
  const fallback = sourceOf(argumentOf(variable, "default"));
  const type = readType(sourceOf(argumentOf(variable, "type")) || "any");
  const shown = fallback === "{}" ? { map: type } : fallback === "[]" ? { list: type } : type;
  return { type: type === "any" ? shown : type, fallback: fallback || undefined };
});

function sourceOf(written: Written<Attribute> | undefined): string {
  return written ? textOf({ file: written.file, start: written.node.value.start, end: written.node.value.end }) : "";
}

function repetitionOf(definition: Definition): Written<Attribute> | undefined {
  return argumentOf(definition, "count") ?? argumentOf(definition, "for_each");
}

function childOf(module: Module, definition: Definition): Module | undefined {
  return definition.kind === "module" ? module.instancesOf(definition)[0]?.child : undefined;
}

function callOf({ call }: Module): Definition | undefined {
  return call && definitionsOf(call.module).get(nameOf(call));
}

function attributesIn({ attributes, blocks }: Block): Attribute[] {
  return [...attributes, ...blocks.flatMap(attributesIn)];
}

const definitionsOf = memoisedWeakly(
  (module: Module) => new Map(module.definitions.blocks.map((each) => [nameOf(each), each])),
);
const usesByAttribute = memoisedWeakly((module: Module) => groupBy(usesIn(module), ({ attribute }) => attribute));
