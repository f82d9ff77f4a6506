import { type Diagnosis, diagnosisOf, hasPage } from "../../service/diagnosis";
import { buffer } from "node:stream/consumers";
import { type Command, Option } from "commander";
import { counted } from "../../common/wording";
import { type Cause } from "../../features/diagnose/causes";
import { decodeText } from "../../host/encoding";
import { toInternalPath } from "../../host/paths";
import { UserError } from "../../host/user-error";
import { asOneLine } from "../../rules/prose";
import type { Report } from "../../service/api";
import { createService } from "../../service/service";
import { findingJson, locationJson, remarkJson } from "../formats/json";
import { findingLines, unresolvedLines } from "../formats/text";
import { placeOf, workingDirectory } from "../paths";
import { Progress } from "../progress";
import { colorsFor, note, printable, printableJson } from "../terminal";

const USAGE = "Pipe an error or a log in, as in: terraform apply 2>&1 | eks-preflight diagnose [paths]";

const HEADINGS: Partial<Record<Cause["basis"], string>> = {
  name: "About what the error names",
  wording: "Can give an error of this kind",
};

export function define(command: Command): void {
  command
    .description("read an error or a log on standard input, and point to the configuration that caused it")
    .argument("[paths...]", "where the configuration is", ["."])
    .addOption(new Option("--format <format>", "what to print").choices(["text", "json"]).default("text"))
    .action(diagnose);
}

async function diagnose(named: readonly string[], { format }: { readonly format: "text" | "json" }): Promise<void> {
  const log = await readLog();
  const paths = named.map((path) => toInternalPath(path));
  const progress = new Progress();
  const diagnosis = await diagnosisOf(log, {
    serviceWith: (rules) =>
      createService({ folders: [workingDirectory()], rules, log: (message) => note(`warning: ${message}`) }),
    check: async (service) => ({ paths, report: await service.check(paths, { onProgress: progress.update }) }),
  }).finally(() => progress.clear());
  process.stdout.write(format === "json" ? printableJson(asJson(diagnosis)) : asText(diagnosis));
}

async function readLog(): Promise<string> {
  const bytes = process.stdin.isTTY ? Buffer.alloc(0) : await buffer(process.stdin);
  const log = decodeText(bytes);
  if (log.trim() === "") throw new UserError(USAGE);
  return log;
}

function asJson({ causes, advice, places, verdict, report }: Diagnosis<Report>): object {
  return {
    causes: causes.map(({ rule, basis, findings }) => ({
      rule: rule.id,
      basis,
      findings: findings.map((finding) => findingJson(finding, report.secrets)),
    })),
    advice,
    places: places.map(({ label, at, note: remark }) => ({ name: label, ...locationJson(at), note: remark })),
    verdict,
    checked: report.checked,
    unresolved: report.unresolved.map(remarkJson),
  };
}

/** It never quotes the log, which may hold secrets. */
function asText({ causes, advice, places, verdict, report }: Diagnosis<Report>): string {
  const colors = colorsFor(process.stdout);
  const heading = (lead: string, id: string, summary: string): string =>
    `${colors.bold(`${lead}: ${id}`)}\n${asOneLine(summary)}`;

  const confirmed = causes.filter(({ findings }) => findings.length > 0);
  const found = confirmed.flatMap(({ rule, basis, findings }, index) => [
    heading(HEADINGS[basis] ?? (index === 0 ? "Likeliest cause" : "Also possible"), rule.id, rule.page().summary),
    ...findings.map((finding) => findingLines(finding, report.secrets, colors).join("\n")),
  ]);
  const lookAt = advice.map((each) => `${heading("What to look at", each.id, each.summary)}\n${each.lookAt}`);
  const named = places.map((lead) => `  - ${placeOf(lead.at)}: ${printable(lead.note ?? lead.label)}`);
  const notFound = causes.map(
    ({ rule }) =>
      `${heading("Not found", rule.id, rule.page().summary)}\n${asOneLine(rule.page().outsideTheFiles ?? "")}`,
  );
  const placed = named.length > 0 ? [[colors.bold("The error leads to:"), ...named].join("\n")] : [];
  const hasNews = causes.length + places.length > 0;

  const paragraphs =
    confirmed.length > 0
      ? [...found, ...lookAt, ...placed]
      : [verdict, ...lookAt, ...placed, ...notFound, hasNews ? unresolvedLines(report, colors).join("\n") : ""];
  return `${[...paragraphs, lastLine(confirmed, report)].filter(Boolean).join("\n\n")}\n`;
}

function lastLine(confirmed: readonly Cause[], { findings }: Report): string {
  const page = confirmed.find(hasPage)?.rule.id;
  if (page !== undefined) return `To read more: eks-preflight explain ${page}`;
  if (confirmed.length > 0 || findings.length === 0) return "";
  return `The files have ${counted(findings.length, "other finding")}, which eks-preflight check lists.`;
}
