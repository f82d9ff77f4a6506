import { type Edit, insertion, replacement } from "../../../edit/change";
import { textWith } from "../../../edit/draft";
import { isIdentifier, printOperand } from "../../../edit/hcl/print";
import { pastComma } from "../../../edit/removal";
import { nextLine, startsLine } from "../../../edit/text";
import { literalText } from "../../../evaluate/directory";
import type { HelmSetting } from "../../../facts/providers";
import type { Attribute, Block, Expression, ObjectExpression, ObjectItem } from "../../../syntax/hcl/nodes";
import type { SourceFile } from "../../../syntax/source";
import { raw } from "../../write";
import { allDefined, commentsIn } from "./source";

/** An expression that stands for one block, or for a list of them. */
interface Part {
  readonly node: Expression;
  readonly isList: boolean;
}

/** Turns the argument of each setting into blocks. */
export function toBlocks(file: SourceFile, body: Block, settings: readonly HelmSetting[]): Edit[] | undefined {
  const edits = body.attributes.flatMap((attribute) => {
    const setting = settings.find(({ argument }) => argument === attribute.name);
    if (!setting) return [];
    const text = blocksFor(file, attribute, setting);
    return [text === undefined ? undefined : replacement(attribute, text)];
  });
  return allDefined(edits);
}

function blocksFor(file: SourceFile, member: Attribute | ObjectItem, setting: HelmSetting): string | undefined {
  const parts = partsOf(member.value, setting.isList);
  const blocks = parts.map((part, index) => {
    const above = commentsIn(file, { start: parts[index - 1]?.node.end ?? member.start, end: part.node.start });
    const body = !part.isList && part.node.kind === "object" ? bodyOf(file, part.node, setting) : undefined;
    const code = body === undefined ? dynamicOf(file, part, setting) : `${setting.block} ${body}`;
    return code === undefined ? undefined : [...above, code].join("\n");
  });
  const below = commentsIn(file, { start: parts.at(-1)?.node.end ?? member.start, end: member.end });
  const text = allDefined(blocks)?.join("\n\n");
  return text === undefined ? undefined : [text, ...below].filter(Boolean).join("\n");
}

function partsOf(node: Expression, isList: boolean): Part[] {
  if (node.kind === "literal" && node.value === null) return [];
  if (isList && node.kind === "tuple") return node.items.map((item) => ({ node: item, isList: false }));
  const isJoined = isList && node.kind === "call" && node.name === "concat" && !node.expandsLast;
  return isJoined ? node.arguments.flatMap((each) => partsOf(each, true)) : [{ node, isList }];
}

/** A block's body has an argument a line, with a bare name and no comma. */
function bodyOf(file: SourceFile, object: ObjectExpression, { nested = [] }: HelmSetting): string | undefined {
  const edits = object.items.map((item): Edit[] | undefined => {
    const name = literalText(item.key);
    if (name === undefined || !isIdentifier(name)) return undefined;
    const inner = nested.find(({ argument }) => argument === name);
    const text = inner ? blocksFor(file, item, inner) : `${name} = ${textWith(file, item.value)}`;
    const lead = startsLine(file.text, item.start) ? "" : "\n";
    return text === undefined
      ? undefined
      : [{ start: item.start, end: pastComma(file.text, item.end), text: lead + text }];
  });
  const all = allDefined(edits)?.flat();
  const last = all?.at(-1);
  const close = last && nextLine(file.text, last.end) === undefined ? [insertion(object.end - 1, "\n")] : [];
  const spaces = [...(all ?? []), ...close].filter(({ text }) => text.startsWith("\n"));
  const trimmed = spaces.flatMap(({ start }) =>
    file.text[start - 1] === " " ? [{ start: start - 1, end: start, text: "" }] : [],
  );
  return all && textWith(file, object, [...all, ...close, ...trimmed]);
}

/** A splat makes a list of one object, and an empty list of null. */
function dynamicOf(file: SourceFile, { node, isList }: Part, { block, keys }: HelmSetting): string | undefined {
  if (!keys) return undefined;
  const source = printOperand(raw(textWith(file, node)));
  const isLiteral = node.kind === "for" || node.kind === "call";
  const operand = ["variable", "get", "index"].includes(node.kind) ? source : `(${source})`;
  return [
    `dynamic "${block}" {`,
    `for_each = ${isList && isLiteral ? source : `${operand}[*]`}`,
    "",
    "content {",
    ...keys.required.map((key) => `${key} = ${block}.value.${key}`),
    ...keys.optional.map((key) => `${key} = try(${block}.value.${key}, null)`),
    "}",
    "}",
  ].join("\n");
}
