import { type Change, type Edit, inFile, insertion, replacement } from "../../edit/change";
import type { Written } from "../../evaluate/definitions";
import type { Module } from "../../evaluate/module";
import { stepsOf } from "../../evaluate/uses";
import type { Place } from "../../evaluate/value";
import { ignoredBy } from "../../model/terraform/lifecycle";
import {
  type Holder,
  keyRead,
  parentOf,
  type ValueUse,
  referencesTo,
  trace,
  wholeReference,
} from "../../model/terraform/readings";
import type { Block, HclNode } from "../../syntax/hcl/nodes";

/** How a provider shows a nested block of which there is at most one. */
export type Shape = "list" | "object";

/** A reference to an attribute that was written for its other shape. */
export interface StaleReader {
  readonly name: string;
  /** Where Terraform rejects it. Missing where `try()` forgives it, or where it only gives another value. */
  readonly failsAt?: Place;
  readonly changes: readonly Change[];
}

const TAKES_LIST = new Set(["one", "element", "concat", "tolist", "toset", "flatten", "slice", "coalescelist"]);

/** The readers of a block's attributes that turn from a list of one into an object, or back. */
export function staleReadersOf(
  module: Module,
  own: Written<Block>,
  names: readonly string[],
  to: Shape,
): StaleReader[] {
  const read = trace(referencesTo(module, own)).readings.flatMap((reading) => {
    const { reader } = reading;
    const name = keyRead(reading)?.name;
    const isExpression = reader.kind === "get" || reader.kind === "index" || reader.kind === "call";
    return name !== undefined && isExpression ? [{ name, holder: { ...reading, node: reader, isEither: false } }] : [];
  });
  const ignored = ignoredBy(module, own).flatMap(({ file, node: item }) => {
    const [node] = stepsOf(item);
    return node?.kind === "variable" ? [{ name: node.name, holder: { module, file, node, path: [] } }] : [];
  });
  return [...read, ...ignored]
    .filter(({ name }) => names.includes(name))
    .flatMap(({ name, holder }) => {
      const { readings, exits } = trace([holder]);
      const minds = exits.some(({ isEither }) => !isEither) || readings.some(({ isEither }) => !isEither);
      if (!minds || readings.some((each) => shapeRead(each) === to)) return [];
      const edits = to === "object" ? forObject(holder) : forList(holder);
      const failing = readings.find((each) => shapeRead(each) !== undefined && !isForgiven(each));
      return edits.length > 0
        ? [{ name, failsAt: failing && placeOf(failing), changes: inFile(holder.file, edits) }]
        : [];
    });
}

function shapeRead(reading: ValueUse): Shape | undefined {
  const { reader, isEither } = reading;
  if (isEither) return undefined;
  if (keyRead(reading)) return "object";
  const isByPosition = reader.kind === "index" && reader.key.kind === "literal";
  return isByPosition || (reader.kind === "call" && TAKES_LIST.has(reader.name)) ? "list" : undefined;
}

/** Takes the object where the one item was taken, and otherwise makes the list again, which suits any reader. */
function forObject(holder: Holder): Edit[] {
  const { file, node } = holder;
  const next = parentOf(file, node);
  if (next?.kind === "splat" && next.target === node) return [];
  const takesItem = next?.kind === "index" ? next.target === node : next?.kind === "call" && next.name === "one";
  if (!next || !takesItem) return appended(holder, "[*]");
  const around = [
    { start: next.start, end: node.start },
    { start: node.end, end: next.end },
  ];
  return around.filter(({ start, end }) => start < end).map((range) => replacement(range, ""));
}

function forList(holder: Holder): Edit[] {
  const next = parentOf(holder.file, holder.node);
  return next?.kind === "splat" && next.target === holder.node ? [] : appended(holder, "[0]");
}

/** Brackets end the older splat, `.*`, so it must become `[*]` for them to apply to each item. */
function appended({ file, node }: Holder, step: string): Edit[] {
  let splat: HclNode | undefined = parentOf(file, node);
  while (splat?.kind === "get" || splat?.kind === "index") splat = parentOf(file, splat);
  const added = insertion(node.end, step);
  if (splat?.kind !== "splat" || node.start < splat.target.end || !file.text.startsWith(".*", splat.target.end))
    return [added];
  const marker = replacement({ start: splat.target.end, end: splat.target.end + ".*".length }, "[*]");
  const outer = parentOf(file, splat);
  const isFollowed = outer !== undefined && "target" in outer && outer.target === splat;
  return [marker, added, ...(isFollowed ? [insertion(splat.start, "("), insertion(splat.end, ")")] : [])];
}

function isForgiven({ file, node }: ValueUse): boolean {
  for (let around = parentOf(file, node); around; around = parentOf(file, around))
    if (around.kind === "call" && (around.name === "try" || around.name === "can")) return true;
  return false;
}

function placeOf(reading: ValueUse): Place {
  const { start, end } = wholeReference(reading);
  return { module: reading.module, file: reading.file, start, end };
}
