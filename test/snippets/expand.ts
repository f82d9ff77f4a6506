const PART = /\\([$}\\])|\$\{(\d+)(?::((?:\\.|[^\\}])*)|\|([^,|]*)[^|]*\|)?\}|[$\\]/g;

/** Inserts a snippet as an editor does when the user keeps each default. Throws on a `$` or `\` that is not escaped. */
export function expand(body: string[]) {
  const defaults = new Map();
  const fill = (text) =>
    text.replace(PART, (whole, escaped, stop, placeholder, choice) => {
      if (escaped) return escaped;
      const given = placeholder ?? choice;
      if (given !== undefined && !defaults.has(stop)) defaults.set(stop, fill(given));
      else if (given !== undefined || !defaults.has(stop)) throw new Error(`Unexpected ${whole} in ${text}`);
      return defaults.get(stop);
    });
  return `${body.map(fill).join("\n")}\n`;
}
