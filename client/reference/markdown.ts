import { type Entry, lastKeyOf, type Spelling, type Subject } from "./entry";

/** Made of the entry and the fact tables alone: nothing that the user wrote gets into it. */
export function render(entry: Entry, subject: Subject, word: string, pageOf: (rule: string) => string): string {
  const rules = entry.rules.map((rule) => `[\`${rule}\`](<${pageOf(rule)}>)`);
  return [
    `**\`${word}\`**: ${subject.role}`,
    entry.does,
    `**Watch out:** ${entry.trap}`,
    ...(subject.history ? [`**Versions:** ${describeHistory(subject.history(), word)}`] : []),
    `Checked by ${rules.join(", ")} · [Upstream](${subject.link()})`,
  ].join("\n\n");
}

function describeHistory(history: readonly Spelling[], word: string): string {
  const isNamed = history.length > 1 || history.some(({ name }) => lastKeyOf(name) !== lastKeyOf(word));
  const parts = history.map((each) =>
    isNamed ? `\`${each.name}\` ${describeReleases(each)}` : describeReleases(each),
  );
  return `${parts.join("; ")}.`;
}

export function describeReleases({ releases, known }: Spelling): string {
  const has = (index: number): boolean => releases.includes(known[index] ?? "");
  const firsts = known.filter((_, index) => has(index) && !has(index - 1));
  const lasts = known.filter((_, index) => has(index) && !has(index + 1));
  const runs = firsts.map((first, index) => {
    const last = lasts[index] ?? first;
    if (last === known.at(-1)) return first === known[0] ? `in every known release, from ${first}` : `since ${first}`;
    if (first === known[0]) return `up to ${last}`;
    return first === last ? `in ${first}` : `from ${first} to ${last}`;
  });
  return runs.join(", and ");
}
