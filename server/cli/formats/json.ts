import { layOut } from "../../edit/layout";
import type { Finding } from "../../rules/finding";
import type { Related } from "../../rules/rule";
import { rangeOf } from "../../syntax/lines";
import type { Span } from "../../syntax/source";
import { relativePath } from "../paths";
import { printableJson } from "../terminal";
import type { Outcome } from "./outcome";

export function print({ findings, checked, unresolved }: Outcome): void {
  const json = { findings: findings.map(findingJson), checked, unresolved: unresolved.map(remarkJson) };
  process.stdout.write(printableJson(json));
}

export function findingJson({ rule, severity, at, message, related, fixes }: Finding): object {
  return {
    rule,
    severity,
    ...locationJson(at),
    message,
    related: related.map(remarkJson),
    fixes: fixes().map(({ id, title, safe, changes }) => ({
      id,
      title,
      safe,
      edits: layOut(changes).map((change) => ({ ...locationJson(change), newText: change.text })),
    })),
  };
}

function remarkJson({ at, message }: Related): object {
  return { ...locationJson(at), message };
}

function locationJson(span: Span): object {
  return { path: relativePath(span.file.path), range: rangeOf(span) };
}
