/**
 * Writes what follows from the rules: their pages, and the schema of .eks-preflight.yaml.
 * With --check it writes nothing, and fails unless they are current.
 */
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { parseArgs } from "node:util";
import { allRules } from "../server/cli/rules";
import { rulePage } from "../server/rules/page";
import type { RuleDescription } from "../server/rules/rule";
import { jsonSchema } from "../server/service/configuration/schema";

const DIRECTORY = join("docs", "rules");
const NOTICE = "<!-- Generated from the rules by `npm run docs:rules`. Do not edit. -->\n\n";

function indexPage(rules: readonly RuleDescription[]): string {
  const rows = rules.map(({ id, severity, page, fixes }) => {
    const fixIds = Object.keys(fixes).map((fix) => `\`${fix}\``);
    return `| [${id}](${id}.md) | ${severity} | ${page().summary.replaceAll("|", "\\|")} | ${fixIds.join(", ")} |`;
  });
  const introduction = "`eks-preflight explain RULE` prints any of these pages.";
  return [
    "# Rules",
    "",
    introduction,
    "",
    "| Rule | Severity | Fault | Fixes |",
    "| --- | --- | --- | --- |",
    ...rows,
    "",
  ].join("\n");
}

const rules = allRules();
const pages = new Map(rules.map((rule) => [join(DIRECTORY, `${rule.id}.md`), NOTICE + rulePage(rule)]));
pages.set(join(DIRECTORY, "README.md"), NOTICE + indexPage(rules));
pages.set(
  join("schemas", "eks-preflight.schema.json"),
  `${JSON.stringify(jsonSchema(rules.map(({ id, page }) => ({ id, summary: page().summary }))), null, 2)}\n`,
);

const present = existsSync(DIRECTORY) ? readdirSync(DIRECTORY).map((name) => join(DIRECTORY, name)) : [];
const stray = present.filter((path) => !pages.has(path));
const stale = [...pages].filter(
  ([path, text]) => !existsSync(path) || readFileSync(path, "utf8").replaceAll("\r\n", "\n") !== text,
);

if (parseArgs({ options: { check: { type: "boolean" } } }).values.check) {
  const problems = [
    ...stale.map(([path]) => `${path} is out of date.`),
    ...stray.map((path) => `${path} belongs to no rule.`),
  ];
  if (problems.length > 0) {
    console.error([...problems, "Run `npm run docs:rules`."].join("\n"));
    process.exitCode = 1;
  }
} else {
  for (const path of stray) rmSync(path);
  for (const [path, text] of stale) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  }
}
