import type { Change } from "../../edit/change";
import { quoted } from "../../syntax/problem";
import { type Span, textOf } from "../../syntax/source";

export const MASK = "(sensitive)";

/** A span's text with the secrets in it masked. Line ends stay, so the lines keep their numbers. */
export function maskedText(span: Span, secrets: readonly Span[]): string {
  const { file, start, end } = span;
  const inside = secretsWithin(span, secrets).sort((a, b) => a.start - b.start || b.end - a.end);
  let masked = "";
  let offset = start;
  for (const secret of inside) {
    const from = Math.max(offset, secret.start);
    const to = Math.max(from, Math.min(end, secret.end));
    masked += file.text.slice(offset, from) + file.text.slice(from, to).replace(/[^\r\n]+/g, MASK);
    offset = to;
  }
  return masked + file.text.slice(offset, end);
}

/** A parser's message, without the words that it quotes from a secret. */
export function maskedMessage(message: string, at: Span, secrets: readonly Span[]): string {
  // The message may quote the token before the place, or the one that opened it.
  const hidden = secretsWithin({ file: at.file, start: at.start - 1, end: at.end + 1 }, secrets).map(textOf);
  if (hidden.length === 0) return message;
  // The text at the place may hold quotation marks of its own, so it is masked before other quotes are looked for.
  return message
    .replaceAll(quoted(textOf(at)), MASK)
    .replace(/`([^`]+)`|"((?:[^"\\]|\\.)+)"/g, (quote, code?: string, text?: string) => {
      const words = (code ?? text ?? "").match(/[\p{L}\p{N}]+/gu) ?? [];
      return words.some((word) => hidden.some((secret) => secret.includes(word))) ? MASK : quote;
    });
}

/** Whether edits write a secret out again, as they do when they move or lay out the text around one. */
export function repeatsSecret(edits: readonly Change[], secrets: readonly Span[]): boolean {
  const replaced = edits.flatMap((edit) => secretsWithin(edit, secrets));
  const lines = replaced.flatMap((secret) =>
    textOf(secret)
      .split("\n")
      .map((line) => line.trim().replace(/^"|"$/g, "")),
  );
  return lines.some((line) => /[\p{L}\p{N}]/u.test(line) && edits.some(({ text }) => text.includes(line)));
}

function secretsWithin({ file, start, end }: Span, secrets: readonly Span[]): Span[] {
  return secrets.filter((secret) => secret.file.path === file.path && secret.start < end && start < secret.end);
}
