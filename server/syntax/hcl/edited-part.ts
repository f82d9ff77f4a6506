import { following } from "../../common/reuse";
import { covers, type Range } from "../source";
import type { Attribute, BrokenItem, HclDocument, HclNode, ObjectItem, Template, TemplateText } from "./nodes";
import { nodesAt } from "./walk";

/** A part of a document that can change while all around it parses as before. */
export type EditedPart = Range &
  (
    | { readonly kind: "comment" }
    | { readonly kind: "broken"; readonly item: BrokenItem }
    /** Plain text in quotes. The range includes them. */
    | { readonly kind: "string"; readonly text: TemplateText }
    /** The range is that of the holder's value. */
    | { readonly kind: "value"; readonly holder: Holder }
  );

type Holder = Attribute | ObjectItem;

/** The smallest part that covers a change. */
export function editedPartOf(document: HclDocument, change: Range): EditedPart | undefined {
  const item = document.broken.find((each) => covers(each, change));
  if (item) return { kind: "broken", item, start: item.start, end: item.end };
  const comment = document.comments.find((each) => covers(each, change));
  if (comment) return { kind: "comment", start: comment.start, end: comment.end };
  const path = nodesAt(document, change.start);
  const string = path.findLast(isQuoted);
  const [text, ...others] = string?.parts ?? [];
  if (string && text?.kind === "text" && others.length === 0 && covers(text, change))
    return { kind: "string", text, start: string.start, end: string.end };
  const holder = path.filter(isHolder).findLast(({ value }) => covers(value, change));
  return holder && { kind: "value", holder, start: holder.value.start, end: holder.value.end };
}

/** Whether one is a later state of the other. */
export function partLike(one: EditedPart, other: EditedPart): boolean {
  const headerOf = (part: EditedPart): string => (part.kind === "broken" ? part.item.header.join("\0") : "");
  return one.kind === other.kind && one.start === other.start && headerOf(one) === headerOf(other);
}

/** The document with a node in the part's place that always shows its `current` state. Nothing if it lacks the part. */
export function withPartReplaced(
  document: HclDocument,
  part: EditedPart,
  current: () => EditedPart,
): HclDocument | undefined {
  if (part.kind === "comment") return document;
  if (part.kind === "broken") {
    const item = document.broken.find(({ start }) => start === part.start);
    return item && replacing(document, item, following(item, { end: () => current().end }));
  }
  const path = nodesAt(document, part.start);
  const end = (): number => current().end;
  if (part.kind === "string") {
    const text = (): TemplateText => (current() as typeof part).text;
    const parts = [following(part.text, { value: () => text().value, end: () => text().end })];
    const string = path.findLast(isQuoted);
    if (string?.end !== part.end) return undefined;
    return replacingAlong(document, path, string, following({ ...string, parts, isEdited: true }, { end }));
  }
  const holder = path.findLast((node) => isHolder(node) && node.start === part.holder.start);
  if (holder?.end !== part.end) return undefined;
  const value = (): Holder["value"] => (current() as typeof part).holder.value;
  return replacingAlong(document, path, holder, following(holder, { value, end }));
}

function isHolder(node: HclNode): node is Holder {
  return node.kind === "attribute" || node.kind === "item";
}

function isQuoted(node: HclNode): node is Template {
  return node.kind === "template" && node.form === "quoted";
}

function replacingAlong(document: HclDocument, path: readonly HclNode[], node: HclNode, by: HclNode): HclDocument {
  let [old, fresh] = [node, by];
  for (const parent of path.slice(0, path.indexOf(node)).reverse())
    [old, fresh] = [parent, replacing(parent, old, fresh)];
  return replacing(document, old, fresh);
}

/** A copy of the parent with one child exchanged, whether a property holds it or a list does. */
function replacing<T extends object>(parent: T, old: object, fresh: object): T {
  const exchange = (held: unknown): unknown => (held === old ? fresh : held);
  const entries = Object.entries(parent as Record<string, unknown>);
  return Object.fromEntries(
    entries.map(([name, held]) => [name, Array.isArray(held) ? held.map(exchange) : exchange(held)]),
  ) as T;
}
