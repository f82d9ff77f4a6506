import { filesOfExample } from "./example";
import { asOneLine } from "./prose";
import type { FixDescription, RuleDescription } from "./rule";

/** A part of a rule's page. The manual writes it as Markdown, and the command lays it out for a terminal. */
export type PagePart =
  | { readonly kind: "heading"; readonly level: number; readonly text: string }
  | { readonly kind: "prose"; readonly text: string }
  | { readonly kind: "code"; readonly language: string; readonly text: string };

const SAFETY: Record<FixDescription["safety"], string> = {
  safe: "safe",
  unsafe: "unsafe",
  sometimes: "safe in some cases",
};

const LANGUAGES: Readonly<Record<string, string>> = {
  tf: "hcl",
  tfvars: "hcl",
  hcl: "hcl",
  yaml: "yaml",
  yml: "yaml",
  json: "json",
};

/** A rule's page in Markdown. It has no relative link, so it reads the same wherever it is shown. */
export function rulePage(rule: RuleDescription): string {
  return `${pageParts(rule).map(markdownOf).join("\n\n")}\n`;
}

export function pageParts(rule: RuleDescription): PagePart[] {
  const page = rule.page();
  const fixes = Object.entries(rule.fixes).map(([id, fix]) => `\`${id}\` (${SAFETY[fix.safety]}): ${fix.description}`);
  return [
    { kind: "heading", level: 1, text: rule.id },
    ...prose(page.summary),
    ...prose(`Default severity: ${rule.severity}.`),
    ...section("Why it matters", prose(page.why)),
    ...section(
      "Errors that it causes",
      page.symptoms.map(({ example }) => code("text", dedent(example))),
    ),
    ...section("If the files look right", prose(page.outsideTheFiles)),
    ...section("Reported", example(page.examples.bad)),
    ...section("Accepted", example(page.examples.good)),
    ...section("Fixes", list(fixes)),
    ...section("Exceptions", prose(page.exceptions)),
    ...section("References", list(page.references.map((address) => `<${address}>`))),
  ];
}

function section(title: string, parts: readonly PagePart[]): PagePart[] {
  return parts.length > 0 ? [{ kind: "heading", level: 2, text: title }, ...parts] : [];
}

function prose(text: string | undefined): PagePart[] {
  return text?.trim() ? [{ kind: "prose", text: dedent(text) }] : [];
}

function list(items: readonly string[]): PagePart[] {
  return prose(items.map((item) => `- ${asOneLine(item)}`).join("\n"));
}

function code(language: string, text: string): PagePart {
  return { kind: "code", language, text: text.trimEnd() };
}

function example(workspace: string): PagePart[] {
  return [...filesOfExample(workspace)].flatMap(([path, text]) => {
    const language = LANGUAGES[path.slice(path.lastIndexOf(".") + 1)] ?? "text";
    return [...prose(`\`${path}\``), code(language, text)];
  });
}

/** Takes off the indentation that a template literal's later lines have from the code around it. */
function dedent(text: string): string {
  const margin = Math.min(...(text.match(/(?<=\n) *(?=\S)/g) ?? []).map((indent) => indent.length));
  const lines = text.split("\n").map((line, index) => (index === 0 ? line : line.slice(margin)).trimEnd());
  return lines.join("\n").trim();
}

function markdownOf(part: PagePart): string {
  switch (part.kind) {
    case "heading":
      return `${"#".repeat(part.level)} ${part.text}`;
    case "prose":
      return part.text;
    case "code": {
      const fence = "`".repeat(Math.max(2, ...(part.text.match(/`+/g) ?? []).map((run) => run.length)) + 1);
      return `${fence}${part.language}\n${part.text}\n${fence}`;
    }
  }
}
