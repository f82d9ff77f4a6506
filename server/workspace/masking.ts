import type { Span } from "../syntax/source";

const MASK = "(sensitive)";

/** A span's text with the secrets in it masked. Line ends stay, so the lines keep their numbers. */
export function maskedText({ file, start, end }: Span, secrets: readonly Span[]): string {
  const inside = secrets
    .filter((secret) => secret.file.path === file.path && secret.start < end && start < secret.end)
    .sort((a, b) => a.start - b.start);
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
