/** A pattern that matches this text alone. It is not for the `u` flag, which refuses needless escapes. */
export function escapeRegExp(text: string): string {
  return text.replace(/\W/g, "\\$&");
}
