/** A pattern that matches this text alone. It is not for the `u` flag, which refuses needless escapes. */
export function escapeRegExp(text: string): string {
  return text.replace(/\W/g, "\\$&");
}

/** A pattern that matches where one of these does. Their flags are dropped. */
export function anyOf(...patterns: readonly RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join("|"));
}
