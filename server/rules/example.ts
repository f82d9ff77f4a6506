/** Splits a small workspace written as one text, in which a line `#- path` starts each file. */
export function filesOfExample(example: string): Map<string, string> {
  const lines = example.replace(/^\n/, "").trimEnd().split("\n");
  const indent = lines.reduce((least, line) => (line.trim() ? Math.min(least, line.search(/\S/)) : least), Infinity);
  const files = new Map<string, string>();
  let path = "main.tf";
  for (const line of lines.map((each) => each.slice(indent))) {
    if (line.startsWith("#- ")) path = line.slice(3).trim();
    else if (line || files.has(path)) files.set(path, `${files.get(path) ?? ""}${line}\n`);
  }
  return new Map([...files].map(([name, text]) => [name, text.replace(/\n+$/, "\n")]));
}
