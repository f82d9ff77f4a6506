import type { Location, Log, MultiformatMessageString, Notification, ReportingDescriptor, Result } from "sarif";
import { displayName, version } from "../../../package.json";
import type { Unresolved } from "../../evaluate/module";
import type { Finding } from "../../rules/finding";
import { rulePage } from "../../rules/page";
import type { RuleDescription, Severity } from "../../rules/rule";
import { rangeOf } from "../../syntax/lines";
import type { Span } from "../../syntax/source";
import { repositoryPath } from "../paths";
import { allRules } from "../rules";
import { note, printableJson } from "../terminal";
import type { Outcome } from "./outcome";
import { summaryOf } from "./summary";

const LEVELS = { error: "error", warning: "warning", info: "note", hint: "note" } as const satisfies Record<
  Severity,
  Result.level
>;
/** GitHub takes no longer description of a rule. */
const MAX_DESCRIPTION = 1024;

/** SARIF 2.1.0, within the subset that GitHub code scanning reads. */
export function print(outcome: Outcome): void {
  const rules = allRules();
  const reported = new Set(outcome.findings.map(({ rule }) => rule));
  const descriptors = rules.map((rule) => descriptorOf(rule, reported.has(rule.id)));
  const log: Log = {
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [
      {
        tool: { driver: { name: displayName, version, semanticVersion: version, rules: descriptors } },
        invocations: [
          { executionSuccessful: true, toolExecutionNotifications: outcome.unresolved.map(notificationOf) },
        ],
        columnKind: "utf16CodeUnits",
        results: outcome.findings.map((finding) => resultOf(finding, rules)),
      },
    ],
  };
  process.stdout.write(printableJson(log));
  note(summaryOf(outcome));
}

function descriptorOf(rule: RuleDescription, hasResults: boolean): ReportingDescriptor {
  return {
    id: rule.id,
    shortDescription: { text: description(rule.page().summary) },
    fullDescription: { text: description(`${rule.page().summary} ${rule.page().why}`) },
    help: helpOf(rule, hasResults),
    defaultConfiguration: { level: LEVELS[rule.severity] },
  };
}

/** GitHub requires help for every rule, but shows it only beside a result. All the pages together come to a megabyte. */
function helpOf(rule: RuleDescription, hasResults: boolean): MultiformatMessageString {
  const text = hasResults ? rulePage(rule) : `# ${rule.id}\n\n${description(rule.page().summary)}\n`;
  return { text, markdown: text };
}

function description(prose: string): string {
  const text = prose.trim().replace(/\s+/g, " ");
  return text.length > MAX_DESCRIPTION ? `${text.slice(0, MAX_DESCRIPTION - 1)}…` : text;
}

function resultOf({ rule, severity, at, message, related }: Finding, rules: readonly RuleDescription[]): Result {
  // GitHub shows a related location only when the message links to it.
  const links = related.map((other, index) => `[${literal(other.message)}](${index + 1})`);
  return {
    ruleId: rule,
    ruleIndex: rules.findIndex(({ id }) => id === rule),
    level: LEVELS[severity],
    message: { text: [literal(message), ...links].join("\n") },
    locations: [locationOf(at)],
    relatedLocations: related.map((other, index) => ({
      id: index + 1,
      ...locationOf(other.at),
      message: { text: literal(other.message) },
    })),
  };
}

function notificationOf({ at, message }: Unresolved): Notification {
  return { level: "note", message: { text: literal(message) }, locations: [locationOf(at)] };
}

function locationOf(span: Span): Location {
  const { start, end } = rangeOf(span);
  return {
    physicalLocation: {
      artifactLocation: { uri: repositoryPath(span.file.path).split("/").map(encodeURIComponent).join("/") },
      region: {
        startLine: start.line + 1,
        startColumn: start.character + 1,
        endLine: end.line + 1,
        endColumn: end.character + 1,
      },
    },
  };
}

/** In a SARIF message, brackets make links and braces make placeholders. */
function literal(text: string): string {
  return text.replace(/[\\[\]]/g, "\\$&").replace(/[{}]/g, "$&$&");
}
