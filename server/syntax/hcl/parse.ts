import { TextCache } from "../cache";
import { attempt } from "../problem";
import type { Range } from "../source";
import { containDamage, parseItem } from "./items";
import { commentEnd, lexExpression, lexTemplateFile } from "./lexer";
import type { Attribute, Block, BrokenItem, Expression, HclDocument, Template } from "./nodes";
import { expressionFrom } from "./read";
import { matchEnd } from "./tokens";

const documents = new TextCache<HclDocument>(16_000_000);
const expressions = new TextCache<Expression | undefined>(500_000);
const templates = new TextCache<Template | undefined>(4_000_000);

/** Parses a configuration, tfvars or lock file. */
export function parseHcl(text: string): HclDocument {
  return documents.get(text, () => {
    const attributes: Attribute[] = [],
      blocks: Block[] = [],
      broken: BrokenItem[] = [],
      comments: Range[] = [];
    for (let offset = 0; (offset = matchEnd(/[ \t\r\n]*/y, text, offset)) < text.length;) {
      const end = commentEnd(text, offset);
      if (end > offset) {
        comments.push({ start: offset, end });
        offset = end;
        continue;
      }
      const item = parseItem(text, offset).result ?? containDamage(text, offset);
      offset = item.end;
      if ("problem" in item) {
        broken.push(item);
        continue;
      }
      comments.push(...item.comments);
      if (item.node.kind === "block") blocks.push(item.node);
      else attributes.push(item.node);
    }
    return { format: "native", attributes, blocks, broken, comments };
  });
}

export function parseExpression(text: string): Expression | undefined {
  return expressions.get(text, () => attempt(() => expressionFrom(text, lexExpression(text).tokens)).result);
}

/** Parses the whole text as the source of a `templatefile()`. */
export function parseTemplate(text: string): Template | undefined {
  return templates.get(text, () => {
    const { result } = attempt(() => expressionFrom(text, lexTemplateFile(text).tokens));
    return result?.kind === "template" ? result : undefined;
  });
}
