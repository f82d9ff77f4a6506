import { basename, dirname, join } from "node:path/posix";
import { groupBy } from "../../../server/common/collections";
import type { Json } from "../../../server/common/json";
import { memoised } from "../../../server/common/memo";
import type { FileSource } from "../../../server/evaluate/files";
import type { Declaration } from "../../../server/evaluate/module";
import { loadRoot } from "../../../server/evaluate/root";
import { MODULE_FAMILIES, type ModuleFamily } from "../../../server/facts/modules/families";
import { headingIn } from "../../../server/facts/modules/heading";
import { type Conditions, KNOWLEDGE } from "../../../server/facts/plan/rows";
import type { TableData } from "../../../server/facts/table";
import { atLeast } from "../../../server/facts/version";
import { plannedValue } from "../../../server/model/plan/first-plan";
import { FACT_TABLES } from "../../../server/sources/fact-tables";
import { Checkout, type Files } from "../checkout";
import { buildTable, Snapshot } from "../history";
import { PRELUDE } from "./call";
import { type Caller, countsAt, type FoundCount, outputAt } from "./experiments";
import { needsOfOutputs } from "./needs";
import { countSites, outputSites, type Site } from "./sites";

const CALLER = "/caller";
const SOURCE = "/source";
const PROVIDERS = ["aws", "helm", "kubernetes"];

/** What the first plan knows of each release of a module. */
export function planTable(folder: string, family: ModuleFamily): TableData {
  const { repository, since, rootOnly } = MODULE_FAMILIES[family];
  const checkout = new Checkout(folder, repository);
  const tags = checkout.releaseTags().filter(({ version }) => atLeast(version, since));
  const counts = bySource(countsAt);
  const outputs = bySource(outputAt);

  const snapshots = tags.map((tag) => {
    const snapshot = new Snapshot(tag.version);
    const files = checkout.files(tag, rootOnly ? /^[^/]+\.tf$/ : /^(modules\/[^/]+\/)?[^/]+\.tf$/);
    const source = sourceOver(files);
    for (const directory of new Set(Array.from(files.keys(), (path) => join(SOURCE, dirname(path))))) {
      const heading = (topic: string): string => headingIn(directory === SOURCE ? "" : basename(directory), topic);
      const { module } = loadRoot(source(""), { directory, isRoot: false, resolver: FACT_TABLES });
      const callWith = (lines: string, more = ""): Declaration | undefined => {
        const text = `${PRELUDE}\n${more}\nmodule "m" {\nsource = "..${directory}"\n${lines}\n}\n`;
        return loadRoot(source(text), { directory: CALLER, isRoot: true, resolver: FACT_TABLES })
          .asFirstPlan(plannedValue)
          .module.declarations("module")[0];
      };
      // Many sites lead to the same call, and an evaluation is lazy.
      const call: Caller = memoised((lines) => callWith(lines)?.child ?? module);

      const found = weakest(countSites(module).flatMap((site) => counts(site, call))).filter(isLikely);
      for (const rows of groupBy(found, ({ topic, name }) => `${topic} ${name}`).values()) {
        snapshot.add(heading(rows[0].topic), rows[0].name, rows.map(({ upTo, when }) => ({ upTo, when })) as Json);
      }
      for (const [name, site] of outputSites(module)) {
        const [suffix, row] = outputs(site, call) ?? [];
        if (row && isLikely(row))
          snapshot.add(heading("computed outputs"), `${name}${suffix ?? ""}`, row as unknown as Json);
      }
      // With every input hidden, each block has an instance for the graph to follow.
      const hidden = module.declarations("variable").map(({ name }) => `${name} = var.hidden`);
      const open = callWith(hidden.join("\n"), PROVIDERS.map((name) => `provider "${name}" {}`).join("\n"));
      for (const [output, needs] of open ? needsOfOutputs(open) : [])
        snapshot.addNames(heading(`needs of ${output}`), needs);
    }
    return snapshot;
  });
  return buildTable([checkout.sourceOf(tags)], snapshots);
}

/** Hardly any call meets a row that has more conditions. */
function isLikely({ when }: { readonly when: Conditions }): boolean {
  return Object.keys(when).length <= 12;
}

function bySource<T>(experiment: (site: Site, call: Caller) => T): typeof experiment {
  const results = new Map<string, { result: T }>();
  return (site, call) => {
    const known = results.get(site.source) ?? { result: experiment(site, call) };
    results.set(site.source, known);
    return known.result;
  };
}

/** Leaves out each row that another one implies. */
function weakest(rows: readonly FoundCount[]): FoundCount[] {
  const reach = ({ upTo = "nothing" }: FoundCount): number => KNOWLEDGE.indexOf(upTo);
  const size = ({ when }: FoundCount): number => Object.keys(when).length;
  const implies = (a: FoundCount, b: FoundCount): boolean =>
    a.topic === b.topic &&
    a.name === b.name &&
    reach(a) >= reach(b) &&
    Object.entries(a.when).every(([setting, states]) => b.when[setting] === states);
  const kept: FoundCount[] = [];
  for (const row of rows.toSorted((a, b) => size(a) - size(b) || reach(b) - reach(a))) {
    if (!kept.some((other) => implies(other, row))) kept.push(row);
  }
  return kept;
}

/** A release's files, beside a caller that has the given text. */
function sourceOver(texts: Files): (caller: string) => FileSource {
  const files = new Map(Array.from(texts, ([path, text]) => [join(SOURCE, path), { path: join(SOURCE, path), text }]));
  const main = join(CALLER, "main.tf");
  const paths = groupBy([main, ...files.keys()].sort(), (path) => dirname(path));
  const missing = { unreadable: "missing", why: "does not exist" } as const;
  return (text) => ({
    read: (path) => (path === main ? { path, text } : (files.get(path) ?? missing)),
    list: (directory) => ({ files: paths.get(directory)?.map((path) => basename(path)) ?? [], directories: [] }),
  });
}
