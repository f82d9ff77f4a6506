/** Finds what a site rests on by calling the module, with our evaluator's view of the first plan. */
import { afterApplyOf } from "../../../server/evaluate/after-apply";
import { access } from "../../../server/evaluate/expression/access";
import type { Declaration, Module } from "../../../server/evaluate/module";
import type { InputType } from "../../../server/facts/modules/input-type";
import type {
  Conditions,
  CountRow,
  CountTopic,
  Knowledge,
  OutputRow,
  Setting,
  State,
} from "../../../server/facts/plan/rows";
import { ownCount } from "../../../server/model/plan/counts";
import { nameOf } from "../../../server/model/plan/graph";
import { argumentsFor, type Choices, elementOf, KEY, LATE, NEW, sampleOf } from "./call";
import { MAP_OF_OBJECTS, type Site } from "./sites";

/** Evaluates a call that has these arguments, and gives the module that it calls. */
export type Caller = (lines: string) => Module;

/** Other flags are hardly ever computed, and there are hundreds. */
const MAIN_SWITCH = /^(create|enabled|create_(eks|vpc|role))$/;

/** An output that rests on more is a rendered script or the like, which no count reads. */
const MOST_SETTINGS = 30;

export interface FoundCount extends CountRow {
  readonly topic: CountTopic;
  readonly name: string;
}

export function countsAt(site: Site, call: Caller): FoundCount[] {
  const instances = (choices: Choices, more = ""): readonly Declaration[] =>
    instancesAt(site, call(argumentsFor(choices, site.settings) + more));
  const fails = (choices: Choices, more?: string): boolean => {
    const [first] = instances(choices, more);
    return first !== undefined && (first.module.call?.isCertain ?? true) && ownCount(first) !== undefined;
  };
  const subjects = [...site.settings].filter(([name]) => isSubject(site, name));
  if (subjects.length + site.dataSources.length === 0) return [];
  const isOn = (choices: Choices): boolean => instances(choices).length > 0;
  const usual = usualChoices(site);
  const bases = [usual, isOn(usual) ? undefined : search(site, isOn)].filter((each) => each !== undefined);

  const found: FoundCount[] = [];
  const [dataSource] = site.dataSources;
  const failsHeldBack = (choices: Choices): boolean => fails(choices, `depends_on = [${NEW}]`);
  const heldBack = dataSource === undefined ? undefined : bases.find(failsHeldBack);
  if (heldBack && dataSource !== undefined) {
    found.push({ topic: "counts on data sources", name: dataSource, when: conditions(site, heldBack, failsHeldBack) });
  }
  for (const [name, { type }] of subjects) {
    for (const [topic, levels] of unknownsOf(type)) {
      for (const base of bases) {
        const holdsAt = (codes: readonly string[]) => (choices: Choices) =>
          codes.every((code) => fails(new Map(choices).set(name, { code })));
        const [least, ...more] = levels;
        if (!least || !holdsAt(least[1])(base)) continue;
        const [upTo, codes] = more.findLast(([, each]) => holdsAt(each)(base)) ?? least;
        found.push({ topic, name, upTo, when: conditions(site, base, holdsAt(codes), name) });
        break;
      }
    }
  }
  return found;
}

/** The row for an output, and the step into it that the row is about. */
export function outputAt(site: Site, call: Caller): [suffix: string, row: OutputRow] | undefined {
  const isNested = site.address.length > 1;
  if (site.settings.size > MOST_SETTINGS) return undefined;
  const read = (choices: Choices): { suffix: string; found?: Omit<OutputRow, "when">; isOpen: boolean } => {
    const [output] = instancesAt(site, call(argumentsFor(choices, site.settings)));
    const value = output?.body.get("value").value;
    const item = value?.kind === "list" && value.rest.length === 0 && !isNested ? access(value, 0) : undefined;
    const subject = item ?? value;
    const found = subject && output?.isCertain ? afterApplyOf(subject) : undefined;
    const isOpen =
      subject?.kind === "unknown" || subject?.kind === "partial" || (value?.kind === "list" && value.rest.length > 0);
    return { suffix: item ? ".0" : "", found: found && { knows: found.knows, type: found.type }, isOpen };
  };
  const isProved = (choices: Choices): boolean => read(choices).found !== undefined;
  const usual = usualChoices(site);
  const base = isProved(usual) ? usual : search(site, (choices) => read(choices).isOpen, isProved);
  const { suffix = "", found } = base ? read(base) : {};
  if (!base || !found) return undefined;
  const when = conditions(site, base, (choices) => {
    const other = read(choices);
    return other.suffix === suffix && other.found?.knows === found.knows && other.found.type === found.type;
  });
  const keysFrom = isNested ? Object.keys(when).find((setting) => MAP_OF_OBJECTS.test(setting)) : undefined;
  return isNested && keysFrom === undefined ? undefined : [suffix, { ...found, keysFrom, when }];
}

function instancesAt({ address }: Site, top: Module): readonly Declaration[] {
  let module: Module | undefined = top;
  let instances: readonly Declaration[] = [];
  for (const name of address) {
    const definition = module?.definitions.blocks.find((each) => name.endsWith(each.name) && nameOf(each) === name);
    instances = (definition && module?.instancesOf(definition)) ?? [];
    module = name === address.at(-1) ? undefined : instances[0]?.child;
  }
  return instances;
}

/** Whether to try the setting with an unknown value. Inside a node group, only the group's own settings are tried. */
function isSubject(site: Site, setting: Setting): boolean {
  if (site.address.length > 1) return setting.includes(".") && !isFlag(site, setting);
  return !isFlag(site, setting) || (site.settings.size <= 2 && MAIN_SWITCH.test(setting));
}

function isFlag(site: Site, setting: Setting): boolean {
  return statesOf(site, setting).at(-1) !== "given";
}

function statesOf(site: Site, setting: Setting): State[] {
  const { type, fallback } = site.settings.get(setting) ?? { type: "any" };
  if (fallback === "true" || fallback === "false") return ["unset", fallback === "true" ? "false" : "true"];
  if (type === "bool" || (type === "any" && /\.(create|enable|use|before)/.test(setting)))
    return ["unset", "true", "false"];
  return fallback === undefined && !setting.includes(".") ? ["given"] : ["unset", "given"];
}

/** The defaults, with an entry in each map of objects. */
function usualChoices(site: Site): Choices {
  const stateOf = (setting: Setting): State =>
    MAP_OF_OBJECTS.test(setting) ? "given" : (statesOf(site, setting)[0] ?? "unset");
  return new Map(Array.from(site.settings.keys(), (setting) => [setting, stateOf(setting)]));
}

/** Gives each setting a state, the default first, and turns back from any that is not promising. */
function search(
  site: Site,
  isPromising: (choices: Choices) => boolean,
  isWanted: (choices: Choices) => boolean = () => true,
): Choices | undefined {
  // The last setting is the first to leave its default. Subnets are more often given by their blocks than by IPv6 prefixes.
  const rank = (setting: Setting): number => (setting.endsWith("_ipv6_prefixes") ? -1 : Number(setting.includes(".")));
  const settings = [...site.settings.keys()].sort((a, b) => rank(a) - rank(b));
  let budget = 2 * settings.length + 4;
  const from = (choices: Choices, index: number): Choices | undefined => {
    const setting = settings[index];
    if (setting === undefined) return isWanted(choices) ? choices : undefined;
    for (const state of statesOf(site, setting)) {
      const next = new Map(choices).set(setting, state);
      const found = budget-- > 0 && isPromising(next) ? from(next, index + 1) : undefined;
      if (found) return found;
    }
    return undefined;
  };
  return from(new Map(settings.map((setting) => [setting, "hidden"])), 0);
}

/** The settings that matter. One does not if the claim is proved while its value is hidden. */
function conditions(site: Site, base: Choices, holds: (choices: Choices) => boolean, subject?: Setting): Conditions {
  const choices = new Map(base);
  const attempt = (setting: Setting, choice: State | "hidden"): boolean => holds(new Map(choices).set(setting, choice));
  // Where either will do, a flag is the condition that more calls meet.
  const settings = [...base.keys()]
    .filter((setting) => setting !== subject && !setting.startsWith(`${subject ?? ""}.`))
    .sort((a, b) => Number(isFlag(site, a)) - Number(isFlag(site, b)));
  for (const setting of settings) {
    if (attempt(setting, "hidden")) choices.set(setting, "hidden");
    else if (choices.get(setting) !== "unset" && attempt(setting, "unset")) choices.set(setting, "unset");
  }
  const kept = settings.sort().flatMap((setting): [Setting, string][] => {
    const choice = choices.get(setting);
    if (choice === "hidden" || typeof choice !== "string") return [];
    // A flag with no default of its own means true or false when it is unset.
    const written = choice === "unset" && statesOf(site, setting).length > 2 ? (["true", "false"] as const) : [];
    return [[setting, [choice, ...written.filter((state) => attempt(setting, state)).slice(0, 1)].join("|")]];
  });
  return Object.fromEntries(kept);
}

type Levels = [Knowledge, codes: string[]][];

/** Values of a type that are unknown, in whole or in one item, from the least that is known of them to the most. */
function unknownsOf(type: InputType): [CountTopic, Levels][] {
  const levelsOf = (of: InputType): Levels => {
    if (of !== "string" && of !== "any") {
      const notNull = typeof of === "string" ? undefined : "list" in of ? "concat" : "merge";
      return [
        ["nothing", [LATE]],
        ...(notNull ? [["not null", [`${notNull}(${LATE})`]] satisfies Levels[number]] : []),
      ];
    }
    return [
      ["nothing", [LATE]],
      ["not null", [`${NEW}.id`]],
      ["bounds", [`"x\${${LATE}}"`]],
    ];
  };
  if (typeof type === "string" || "object" in type) return [["counts on values", levelsOf(type)]];
  const sample = sampleOf(elementOf(type));
  const around = (code: string): string[] =>
    "list" in type ? [`[${code}]`, `[${sample}, ${code}]`, `[${code}, ${sample}]`] : [`{ ${KEY} = ${code} }`];
  return [
    ["counts on values", levelsOf(type)],
    ["counts on items", levelsOf(elementOf(type)).map(([knows, codes]) => [knows, codes.flatMap(around)])],
  ];
}
