import { groupBy } from "../../common/collections";
import { listOf } from "../../common/wording";
import { AWS_OUTPUTS, FARGATE_LOGGING, outputMeantBy } from "../../facts/fluent-bit";
import { CHART_DEFAULTS } from "../../facts/fluent-bit-plugins";
import { nearestSpelling } from "../../facts/nearest";
import { isStandIn } from "../../schema/mismatch";
import { type KubernetesObject, objectsOf } from "../kubernetes/objects";
import type { Stack } from "../stack";
import type { ConfigFault, FluentBitConfig, Section } from "./fluent-bit";
import { repeatedParsersIn } from "./parsers";
import { pipelineFaultsIn } from "./pipeline";
import { pluginFaultsIn } from "./plugins";
import { deniedOutputsOf } from "./router-rights";

const ROUTER_OFF = "so Fargate ships no logs";

export function faultsIn(stack: Stack, config: FluentBitConfig): ConfigFault[] {
  const { router, sections } = config;
  const effect = router ? ROUTER_OFF : "so Fluent Bit does not start";
  return [
    ...(router ? [...misplacedRouter(stack, router), ...sections.flatMap(refusedByRouter), ...oversized(config)] : []),
    ...sections.flatMap((section) => missingKeys(section, effect, router !== undefined)),
    ...sections.flatMap((section) => pluginFaultsIn(stack, config, section)),
    ...(router ? deniedOutputsOf(stack, config) : misindented(config)),
    ...pipelineFaultsIn(config),
    ...repeatedParsersIn(config),
  ];
}

/** The first entry of a file decides how deep all the others must be. Twice that is a group within a section. */
function misindented({ sections, install, isWhole }: FluentBitConfig): ConfigFault[] {
  if (!isWhole || sections.some(({ indentation, isOpen }) => indentation > 0 || isOpen)) return [];
  const usual = install?.values.get("config", "service").isAbsent ? CHART_DEFAULTS.indentation : undefined;
  return [...groupBy(sections, ({ text }) => install ?? text).values()].flatMap((ofFile) => {
    const entries = ofFile.flatMap(({ all }) => all);
    const depth = usual ?? entries[0]?.indentation ?? 0;
    const entry = entries.find(({ indentation }) => indentation === 0 || ![depth, 2 * depth].includes(indentation));
    const how = entry?.indentation ? `by ${entry.indentation} where its file uses ${depth}` : "not at all";
    return entry ? { at: entry.place, problem: `indents ${entry.key} ${how}, so Fluent Bit does not start` } : [];
  });
}

function missingKeys({ type, entries, place, isOpen }: Section, effect: string, isRouter: boolean): ConfigFault[] {
  if (isOpen || !["OUTPUT", "FILTER", "PARSER"].includes(type)) return [];
  const output = type === "OUTPUT" ? AWS_OUTPUTS.get(entries.get("name")?.value.toLowerCase() ?? "") : undefined;
  const ofRouter = type === "PARSER" ? ["format"] : ["match", "match_regex"];
  const missing = [["name"], ...(isRouter ? [ofRouter] : []), ...(output?.keys ?? [])].find(
    (keys) => !keys.some((key) => entries.has(key)),
  );
  return missing ? [{ at: place, problem: `has a section [${type}] with no ${listOf(missing, "or")}, ${effect}` }] : [];
}

function refusedByRouter({ type, text, place, entries }: Section): ConfigFault[] {
  const { sections, plugins, unlisted } = FARGATE_LOGGING;
  const home = Object.keys(sections).find((key) => sections[key] === type);
  if (home === undefined)
    return /^(INPUT|SERVICE)$/.test(type)
      ? [{ at: place, problem: `has a section [${type}], which the log router keeps to itself, ${ROUTER_OFF}` }]
      : [];
  if (home !== text.name)
    return [
      {
        at: place,
        problem: `has [${type}] under ${text.name ?? ""}, where the log router wants it under ${home}, ${ROUTER_OFF}`,
      },
    ];
  const [entry, known] = [entries.get("name"), plugins[type]];
  const name = entry?.value.toLowerCase() ?? "";
  if (!entry || !known || known.includes(name) || unlisted.includes(name) || isStandIn(name) || name.includes("…"))
    return [];
  const meant = (type === "OUTPUT" ? outputMeantBy(name) : undefined) ?? nearestSpelling(name, known);
  return [
    {
      at: entry.place,
      problem: `names the ${type.toLowerCase()} ${entry.value}, and the log router takes only ${known.join(", ")}, ${ROUTER_OFF}`,
      cure:
        meant === undefined
          ? undefined
          : { field: text, from: entry.line, to: entry.line.slice(0, -name.length) + meant },
    },
  ];
}

function misplacedRouter(stack: Stack, { namespace, isPatch, cluster }: KubernetesObject): ConfigFault[] {
  const wanted = FARGATE_LOGGING.namespace;
  if (isPatch || namespace.isAbsent) return [];
  if (namespace.is(wanted) === false && !isStandIn(namespace.string() ?? ""))
    return [{ at: namespace.place, problem: `is read only in the namespace ${wanted}, ${ROUTER_OFF}` }];
  const [home, ...others] = objectsOf(stack, "Namespace").items.filter(
    (each) => each.name.is(wanted) && each.cluster === cluster,
  );
  const label = home?.at(["metadata", "labels"]).get(wanted);
  if (!home || !label || others.length > 0 || home.isPatch || label.is("enabled") !== false) return [];
  const problem = `is read only if its namespace has the label ${wanted}: enabled, ${ROUTER_OFF}`;
  return [{ at: home.place, problem, cure: { field: label, to: "enabled" } }];
}

function oversized({ texts, subject }: FluentBitConfig): ConfigFault[] {
  const length = texts.reduce((sum, text) => sum + (text.string()?.length ?? 0), 0);
  const { mostCharacters } = FARGATE_LOGGING;
  return length > mostCharacters
    ? [
        {
          at: subject.place,
          problem: `has ${length} characters, and the log router takes ${mostCharacters}, ${ROUTER_OFF}`,
        },
      ]
    : [];
}
