import { buffer } from "node:stream/consumers";
import { type Command, Option } from "commander";
import { counted } from "../../common/wording";
import { type Cause, causesAmong, suspectsIn } from "../../features/diagnose/causes";
import { decodeText } from "../../host/encoding";
import { toInternalPath } from "../../host/paths";
import { UserError } from "../../host/user-error";
import { RULES } from "../../rules";
import { asOneLine } from "../../rules/prose";
import type { Report } from "../../service/api";
import { createService } from "../../service/service";
import { findingJson } from "../formats/json";
import { findingLines } from "../formats/text";
import { workingDirectory } from "../paths";
import { Progress } from "../progress";
import { colorsFor, note, printableJson } from "../terminal";

const USAGE = "Pipe an error or a log in, as in: terraform apply 2>&1 | eks-preflight diagnose [paths]";

export function define(command: Command): void {
  command
    .description("read an error or a log on standard input, and point to the configuration that caused it")
    .argument("[paths...]", "where the configuration is", ["."])
    .addOption(new Option("--format <format>", "what to print").choices(["text", "json"]).default("text"))
    .action(diagnose);
}

async function diagnose(paths: readonly string[], { format }: { readonly format: "text" | "json" }): Promise<void> {
  const suspects = suspectsIn(await readLog(), RULES);
  const progress = new Progress();
  const service = createService({ folders: [workingDirectory()], log: (message) => note(`warning: ${message}`) });
  const report = await service
    .check(
      paths.map((path) => toInternalPath(path)),
      { onProgress: progress.update },
    )
    .finally(() => progress.clear());
  const causes = causesAmong(suspects, report.findings);
  const json = (): object => ({
    causes: causes.map(({ rule, findings }) => ({
      rule: rule.id,
      findings: findings.map((finding) => findingJson(finding, report.secrets)),
    })),
  });
  process.stdout.write(format === "json" ? printableJson(json()) : asText(causes, report));
}

async function readLog(): Promise<string> {
  const bytes = process.stdin.isTTY ? Buffer.alloc(0) : await buffer(process.stdin);
  // PowerShell redirects in UTF-16, and a log may hold bytes of no encoding at all.
  const decoded = decodeText(bytes);
  const log = "text" in decoded ? decoded.text : bytes.toString();
  if (log.trim() === "") throw new UserError(USAGE);
  return log;
}

/** It quotes the rules' own examples and never the log, which may hold secrets. */
function asText(causes: readonly Cause[], { secrets, checked, findings, unresolved }: Report): string {
  const colors = colorsFor(process.stdout);
  const heading = (lead: string, { rule }: Cause): string =>
    `${colors.bold(`${lead}: ${rule.id}`)}\n${asOneLine(rule.summary)}`;
  const confirmed = causes.filter((cause) => cause.findings.length > 0);
  const paragraphs = confirmed.flatMap((cause, index) => [
    heading(index === 0 ? "Likeliest cause" : "Also possible", cause),
    ...cause.findings.map((finding) => findingLines(finding, secrets, colors).join("\n")),
  ]);
  if (confirmed.length === 0) {
    const gaps = unresolved.length > 0 ? ` (${counted(unresolved.length, "place")} could not be checked)` : "";
    const searched = `${counted(checked.files, "file")} that ${checked.files === 1 ? "was" : "were"} checked${gaps}`;
    paragraphs.push(
      causes.length > 0
        ? `The text matches a known error, but none of its causes is in the ${searched}.`
        : "The text matches no known error.",
      ...causes.map((cause) => `${heading("Not in the files", cause)}\n${asOneLine(cause.rule.outsideTheFiles ?? "")}`),
    );
  }
  const [first] = confirmed;
  if (first) paragraphs.push(`To read more: eks-preflight explain ${first.rule.id}`);
  else if (findings.length > 0)
    paragraphs.push(
      `The files have ${counted(findings.length, "unrelated finding")}, which eks-preflight check lists.`,
    );
  return `${paragraphs.join("\n\n")}\n`;
}
