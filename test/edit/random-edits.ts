import { block } from "../../server/edit/code";
import { printHcl } from "../../server/edit/hcl/print";
import * as hcl from "../../server/edit/hcl/verbs";
import { parseExpression, parseHcl } from "../../server/syntax/hcl/parse";

const CODES = [true, "text", ["a", "b"], {}, { one: 1, "two words": [{ deep: "${" }] }, [{ a: 1 }, { b: 2 }]];

/**
 * Makes changes all over a file, each chosen by the next of `dice`, and works out from its tree, apart from any text,
 * the outline that the result must have.
 */
export function randomEdits(file, dice) {
  const patches = [];
  let rolls = 0;
  const roll = (sides) => dice[rolls++ % dice.length] % sides;
  const someCode = () => CODES[roll(CODES.length)];
  const someName = () => `${"n".repeat(1 + roll(24))}${rolls}`;
  const make = (patch, outcome) => (patches.push(patch), outcome);
  const outlineOfCode = (code) => outlineOfExpression(printHcl(code), parseExpression(printHcl(code)));

  const members = (container, all) =>
    all.filter((member) => roll(5) > 0 || make(hcl.removeMembers(file, container, [member]), false));
  const entry = (member) => {
    const name = someName();
    const key = roll(8) > 0 ? keyOf(file.text, member) : make(hcl.renameMember(file, member, name), name);
    return [key, expression(member.value)];
  };
  const added = (container) =>
    Array.from({ length: Math.max(0, roll(5) - 2) }, () => {
      const [name, code] = [someName(), someCode()];
      return make(hcl.addEntries(file, container, [[name, code]]), [name, outlineOfCode(code)]);
    });
  const expression = (node) => {
    const span = { file, start: node.start, end: node.end };
    const code = someCode();
    if (roll(10) === 0) return make(hcl.replaceExpression(span, code), outlineOfCode(code));
    if (node.kind === "object") return { entries: [...members(node, node.items).map(entry), ...added(node)] };
    if (node.kind === "tuple") {
      const items = members(node, node.items).map(expression);
      return roll(2) > 0 ? items : make(hcl.addItems(file, node, [code]), [...items, outlineOfCode(code)]);
    }
    const outline = outlineOfExpression(file.text, node);
    if (roll(10) === 0)
      return make(
        hcl.wrapExpression(span, (inner) => [inner]),
        [outline],
      );
    if (roll(8) > 0 || node.kind === "literal" || node.kind === "parentheses") return outline;
    const merged = hcl.addEntries(file, node, [["merged", code]]);
    const last = outline.name === "merge" ? outline.args.at(-1) : undefined;
    const isObject = Array.isArray(last?.entries);
    const pair = ["merged", outlineOfCode(code)];
    const leading = !last ? [outline] : isObject ? outline.args.slice(0, -1) : outline.args;
    return make(merged, { name: "merge", args: [...leading, { entries: [...(isObject ? last.entries : []), pair] }] });
  };
  const body = (node) => {
    const attributes = [...members(node, node.attributes).map(entry), ...added(node)];
    const blocks = members(node, node.blocks).map(body);
    if (roll(6) === 0) {
      const nested = hcl.addNestedBlocks(file, node, [block("nested", [], { on: true })]);
      blocks.push(make(nested, outlineOfBody("nested", [["on", "true"]], [])));
    }
    return outlineOfBody(node.type, attributes, blocks);
  };

  const outline = parseHcl(file.text).blocks.flatMap((node) => {
    const result = roll(6) > 0 ? [body(node)] : make(hcl.removeTopLevel(file, node), []);
    if (roll(6) > 0) return result;
    const after = hcl.addTopLevelBlocks(file, node, [block("locals", [])]);
    return make(after, [...result, outlineOfBody("locals", [], [])]);
  });
  return { patches, outline };
}

/** What a file says, whatever its layout. */
export function outlineOf(text) {
  const body = (node) => {
    const attributes = node.attributes.map(({ name, value }) => [name, outlineOfExpression(text, value)]);
    return outlineOfBody(node.type, attributes, node.blocks.map(body));
  };
  const { blocks, broken } = parseHcl(text);
  return broken.length > 0 ? broken : blocks.map(body);
}

function outlineOfBody(type, attributes, blocks) {
  const byText = (a, b) => JSON.stringify(a).localeCompare(JSON.stringify(b));
  return { type, attributes: attributes.toSorted(byText), blocks: blocks.toSorted(byText) };
}

function outlineOfExpression(text, node) {
  const outline = (child) => outlineOfExpression(text, child);
  if (node.kind === "tuple") return node.items.map(outline);
  if (node.kind === "object") return { entries: node.items.map((item) => [keyOf(text, item), outline(item.value)]) };
  if (node.kind === "call" && !node.expandsLast) return { name: node.name, args: node.arguments.map(outline) };
  const written = text.slice(node.start, node.end);
  return node.form === "heredoc" && !written.includes("${") ? written : written.replace(/\s/g, "");
}

function keyOf(text, member) {
  return member.name ?? text.slice(member.key.start, member.key.end).replaceAll('"', "");
}
