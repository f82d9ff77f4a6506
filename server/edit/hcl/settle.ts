import type { Block, Call, Expression, ObjectExpression, Tuple } from "../../syntax/hcl/nodes";
import type { Range } from "../../syntax/source";
import { insertion, replacement, type Edit } from "../change";
import { call, object, raw, type Code } from "../code";
import type { HclIntent, Members } from "../intent";
import { extentsOf, pastComma } from "../removal";
import { isMultiline, lineStart, nextLine, startsLine } from "../text";
import { insertIntoBody, printBody } from "./body";
import { endsInHeredoc, fitsOnLine, printHcl, printOperand, printPair } from "./print";

const COMMENT_OR_COMMA = /(\/\*[^]*?\*\/|(?:#|\/\/).*)|,/g;

/** Writes all that is added to one container and taken from it. */
export function settleHcl(text: string, { container, operand }: HclIntent, members: Required<Members>): Edit[] {
  if (container.kind === "block") return settleBlock(text, container, members);
  if (container.kind === "object" || container.kind === "tuple") return settleLiteral(text, container, members);
  const [name, added] = members.items.length > 0 ? ["concat", members.items] : ["merge", object(...members.pairs)];
  if (container.kind === "literal") return [replacement(container, printHcl(added))];
  if (container.kind === "call" && container.name === name && !container.expandsLast) {
    const last = container.arguments.at(-1);
    if (last) return addArgument(text, container, last, added);
  }
  return surround(text, container, call(name, operand ?? raw(slice(text, container)), added));
}

/** Replaces an expression by code that may repeat it. The repeated text is not touched, so changes within it hold. */
export function surround(text: string, expression: Range, code: Code): Edit[] {
  const [written, printed] = [slice(text, expression), printHcl(code)];
  const index = printed.indexOf(written);
  if (index < 0) return [replacement(expression, printed)];
  const [before, after] = [printed.slice(0, index), printed.slice(index + written.length)];
  return [{ ...insertion(expression.start, before), isPrefix: true }, insertion(expression.end, after)];
}

function settleBlock(text: string, block: Block, members: Required<Members>): Edit[] {
  const { removed } = members;
  const kept = keptOf([...block.attributes, ...block.blocks], removed).sort((a, b) => a.start - b.start);
  const body = printBody(members);
  if (kept.length === 0 && isBare(text, block.braces, removed))
    return refill(block.braces, body && `\n${body}\n`, removed);
  if (body === "") return deletions(text, removed);
  const inserted = insertIntoBody(text, block, kept, members);
  return inserted ? [...deletions(text, removed), ...inserted] : unfold(text, block.braces, kept, removed, body, "");
}

function settleLiteral(text: string, literal: ObjectExpression | Tuple, members: Required<Members>): Edit[] {
  const { pairs, items, removed } = members;
  const isTuple = literal.kind === "tuple";
  const kept = keptOf<Range>(literal.items, removed);
  if (kept.length === 0 && isBare(text, literal, removed)) {
    return refill(literal, printHcl(isTuple ? items : object(...pairs)).slice(1, -1), removed);
  }
  const added = isTuple ? items.map(printOperand) : pairs.map(printPair);
  if (added.length === 0) return deletions(text, removed);
  const inserted = addLines(text, literal, kept.at(-1), added) ?? addInline(text, literal, kept.at(-1), added);
  if (inserted) return [...deletions(text, removed), ...inserted];
  const comma = isTuple ? "," : "";
  return unfold(text, literal, kept, removed, added.map((member) => member + comma).join("\n"), comma);
}

/** New lines after the last member, with a comma if it has or needs one. */
function addLines(
  text: string,
  list: Expression,
  last: Range | undefined,
  added: readonly string[],
): Edit[] | undefined {
  const close = list.end - 1;
  const end = last && pastComma(text, last.end);
  const offset = end !== undefined ? nextLine(text, end) : startsLine(text, close) ? lineStart(text, close) : undefined;
  if (offset === undefined) return undefined;
  const hasComma = end !== last?.end;
  const needsComma = list.kind !== "object";
  const lines = added.map((member, index) => {
    const isFollowed = hasComma || (needsComma && index < added.length - 1);
    return `${member}${isFollowed && !(list.kind === "object" && endsInHeredoc(member)) ? "," : ""}\n`;
  });
  const comma = last && needsComma && !hasComma ? [insertion(last.end, commaAfter(text, last))] : [];
  return [...comma, insertion(offset, lines.join(""))];
}

function addInline(text: string, list: Range, last: Range | undefined, added: readonly string[]): Edit[] | undefined {
  const tail = added.map((member) => `, ${member}`).join("");
  return last && fitsOnLine(slice(text, list) + tail) ? [insertion(last.end, tail)] : undefined;
}

function addArgument(text: string, call: Call, last: Range, argument: Code): Edit[] {
  const printed = printOperand(argument);
  const lines = startsLine(text, last.start) ? addLines(text, call, last, [printed]) : undefined;
  return lines ?? [insertion(last.end, `, ${printed}`)];
}

/** Gives each member a line of its own, and adds lines at the end. */
function unfold(
  text: string,
  brackets: Range,
  kept: readonly Range[],
  removed: readonly Range[],
  lines: string,
  comma: string,
): Edit[] {
  return [undefined, ...kept]
    .flatMap((previous, index) => {
      const gap = { start: previous?.end ?? brackets.start + 1, end: kept[index]?.start ?? brackets.end - 1 };
      const comments = textOutside(text, gap, removed).replace(COMMENT_OR_COMMA, "$1").trimEnd();
      const separator = previous && comma ? commaAfter(text, previous) : "";
      return replacement(gap, `${separator}${comments}\n${index === kept.length ? `${lines}\n` : ""}`);
    })
    .flatMap((edit) => apartFrom(edit, removed));
}

function refill(brackets: Range, content: string, removed: readonly Range[]): Edit[] {
  return apartFrom({ start: brackets.start + 1, end: brackets.end - 1, text: content }, removed);
}

/** Splits a replacement that takes members with it into a deletion, which also ends changes within them, and the rest. */
function apartFrom(edit: Edit, removed: readonly Range[]): Edit[] {
  const takesMembers = removed.some(({ start }) => edit.start <= start && start < edit.end);
  return takesMembers ? [replacement(edit, ""), insertion(edit.end, edit.text)] : [edit];
}

function deletions(text: string, removed: readonly Range[]): Edit[] {
  return extentsOf(text, removed).map((extent) => replacement(extent, ""));
}

function keptOf<T extends Range>(members: readonly T[], removed: readonly Range[]): T[] {
  return members.filter((member) => !removed.some(({ start }) => start === member.start));
}

/** Whether no comment lies between the brackets, but those within removed members. */
function isBare(text: string, brackets: Range, removed: readonly Range[]): boolean {
  return /^[\s,]*$/.test(textOutside(text, { start: brackets.start + 1, end: brackets.end - 1 }, removed));
}

function textOutside(text: string, range: Range, holes: readonly Range[]): string {
  const inside = holes.filter(({ start }) => range.start <= start && start < range.end);
  return [range.start, ...inside.map(({ end }) => end)]
    .map((start, index) => text.slice(start, inside[index]?.start ?? range.end))
    .join("");
}

function commaAfter(text: string, member: Range): string {
  const written = slice(text, member);
  return isMultiline(written) && endsInHeredoc(written) ? "\n," : ",";
}

function slice(text: string, { start, end }: Range): string {
  return text.slice(start, end);
}
