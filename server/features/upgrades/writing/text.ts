import { RawCode } from "../../../edit/code";
import { printHcl } from "../../../edit/hcl/print";
import { wholeLines } from "../../../edit/text";
import { parseTerraformFile } from "../../../evaluate/directory";
import { type Code, raw, template } from "../../../fixes/write";
import type { Range, SourceFile } from "../../../syntax/source";

/** A template of these parts, in which a quoted string that the user wrote is not nested in another. */
export function spliced(...parts: readonly Code[]): Code {
  const insides = parts.map((part) => {
    const text = printHcl(part);
    const isQuoted = /^"(?:[^"\\$]|\\.|\$\{[^"{}]*\})*"$/.test(text);
    return isQuoted ? text.slice(1, -1) : part instanceof RawCode ? `\${${text}}` : undefined;
  });
  if (insides.includes(undefined) || parts.some((part) => printHcl(part).includes("<<"))) return template(...parts);
  const inside = insides.join("");
  // `terraform fmt` unwraps a template that is one interpolation.
  return raw(/^\$\{([^{}]*)\}$/.exec(inside)?.[1] ?? `"${inside}"`);
}

/** The comment lines that lie directly above a member. */
export function commentsAbove(file: SourceFile, member: Range): Range {
  const end = wholeLines(file.text, member)?.start ?? member.start;
  let start = end;
  for (const comment of parseTerraformFile(file).comments.toReversed()) {
    const lines = wholeLines(file.text, comment);
    if (lines?.end === start) start = lines.start;
  }
  return { start, end };
}

/** Whether code means something only within its own block. */
export function readsInstance(code: Code): boolean {
  return /\b(?:each|count)\./.test(printHcl(code));
}
