import type { Command } from "commander";
import { closest, distance } from "fastest-levenshtein";
import { UserError } from "../../host/user-error";
import { type PagePart, pageParts } from "../../rules/page";
import type { RuleDescription } from "../../rules/rule";
import { allRules } from "../rules";
import { type Colors, colorsFor } from "../terminal";

const MAX_WIDTH = 100;

export function define(command: Command): void {
  command
    .description("print a rule's page, or list the rules")
    .argument("[rule]", "a rule's id")
    .action((id: string | undefined) => {
      const colors = colorsFor(process.stdout);
      process.stdout.write(id === undefined ? listing(colors) : page(ruleNamed(id), colors));
    });
}

function ruleNamed(id: string): RuleDescription {
  const rules = allRules();
  const rule = rules.find((candidate) => candidate.id === id);
  if (rule) return rule;
  const ids = rules.map((candidate) => candidate.id);
  const nearest = ids.find((other) => other.includes(id)) ?? closest(id, ids);
  const isNear = nearest.includes(id) || distance(id, nearest) <= id.length / 3;
  throw new UserError(
    `There is no rule "${id}". ${isNear ? `Did you mean "${nearest}"?` : "`eks-preflight explain` lists the rules."}`,
  );
}

function listing(colors: Colors): string {
  const rules = allRules();
  const width = Math.max(...rules.map(({ id }) => id.length));
  return rules
    .map(({ id, severity, page }) => `${colors.bold(id.padEnd(width))}  ${severity.padEnd(7)}  ${page().summary}\n`)
    .join("");
}

function page(rule: RuleDescription, colors: Colors): string {
  return pageParts(rule)
    .map((part) => `${terminalText(part, colors)}\n`)
    .join("\n");
}

function terminalText(part: PagePart, colors: Colors): string {
  switch (part.kind) {
    case "heading":
      return `${colors.bold(part.text)}\n${(part.level === 1 ? "=" : "-").repeat(part.text.length)}`;
    case "code":
      return part.text.replace(/^(?=.)/gm, "    ");
    case "prose":
      return reflow(part.text.replace(/<(https?:\S+)>/g, "$1").replace(/\[([^\]]+)\]\((https?:\S+)\)/g, "$1 ($2)"));
  }
}

/** Fills each paragraph and list item to the terminal's width. Tables and code keep their lines. */
function reflow(markdown: string): string {
  const width = Math.min(process.stdout.columns || MAX_WIDTH, MAX_WIDTH);
  const fill = (item: string): string => {
    const indent = item.startsWith("- ") ? "  " : "";
    const line = new RegExp(`\\S(?:.{0,${Math.max(width - 3, 20)}}(?= |$)|\\S*)`, "g");
    return (item.replace(/\s+/g, " ").match(line) ?? []).join(`\n${indent}`);
  };
  return markdown
    .split(/(^```[^]*?^```$|^\|.*|\n\n|\n(?=[-|`][ `]))/m)
    .map((piece, index) => (index % 2 === 0 ? fill(piece) : piece))
    .join("");
}
