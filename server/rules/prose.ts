/** A rule's prose as one line, without the line breaks and indentation of its source. */
export function asOneLine(prose: string): string {
  return prose.trim().replace(/\s*\n\s*/g, " ");
}
