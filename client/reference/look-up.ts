import type { Name } from "../../server/ide/names/name";
import { ADDONS } from "./entries/addons";
import { ANNOTATIONS } from "./entries/annotations";
import { CHART_VALUES } from "./entries/chart-values";
import { CLUSTER } from "./entries/cluster";
import { IDENTITY } from "./entries/identity";
import { NETWORK } from "./entries/network";
import { NODE_GROUPS } from "./entries/node-groups";
import { PROVIDERS } from "./entries/providers";
import type { Entry } from "./entry";
import { render } from "./markdown";

export const ENTRIES: readonly Entry[] = [
  ...CLUSTER,
  ...ADDONS,
  ...NODE_GROUPS,
  ...NETWORK,
  ...IDENTITY,
  ...PROVIDERS,
  ...ANNOTATIONS,
  ...CHART_VALUES,
];

/** Spares the server a question about a line that has no documented name. */
export function mayBeDocumented(line: string): boolean {
  const unescaped = line.replaceAll("\\", "");
  return ENTRIES.some(({ subjects }) => subjects.some(({ words }) => words.some((word) => unescaped.includes(word))));
}

/** The hover for a name, as Markdown. `pageOf` gives the address of a rule's page. */
export function lookUp(name: Name, pageOf: (rule: string) => string): string | undefined {
  for (const entry of ENTRIES) {
    const subject = entry.subjects.find(({ matches }) => matches(name));
    if (!subject) continue;
    const [newest = ""] = subject.words;
    return render(entry, subject, subject.words.find((word) => word === name.path.at(-1)) ?? newest, pageOf);
  }
  return undefined;
}
