/** The first group of each match. */
export function captures(text: string, pattern: RegExp): string[] {
  return Array.from(text.matchAll(pattern), ([, first = ""]) => first);
}
