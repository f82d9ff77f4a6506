import type { Field } from "../../evaluate/field";
import { IMAGE_PARSERS } from "../../facts/fluent-bit-plugins";
import { isWhollyKnown } from "../traffic/frontends";
import { type ConfigFault, entryFault, type FluentBitConfig, type Section, sectionsIn } from "./fluent-bit";

/** Fluent Bit stops reading a file of parsers at a name that it has already, and so loses those that follow. */
export function repeatedParsersIn(config: FluentBitConfig): ConfigFault[] {
  const { files, taken } = parserFilesOf(config);
  return files.flatMap((file) => {
    const parsers = sectionsIn(file).filter(({ type }) => type === "PARSER");
    const names = parsers.map(nameOf);
    const isRepeated = (name: string, index: number): boolean => taken.includes(name) || names.indexOf(name) < index;
    return parsers.flatMap((parser, index) => {
      const [entry, name] = [parser.entries.get("name"), nameOf(parser)];
      if (!entry || name.includes("…") || !isRepeated(name, index)) return [];
      const lost = names.find((each, later) => later > index && !isRepeated(each, later));
      const problem = `defines the parser ${name}, which Fluent Bit has already, so it reads no further and never loads ${lost ?? ""}`;
      return lost === undefined ? [] : entryFault(parser, entry, problem, [name, `${name}_own`]);
    });
  });
}

function nameOf({ entries }: Section): string {
  return entries.get("name")?.value ?? "…";
}

/** Both charts load the image's own parsers first. */
function parserFilesOf({ install, texts, router }: FluentBitConfig): {
  files: readonly Field[];
  taken: readonly string[];
} {
  if (!install) return { files: router ? [] : texts, taken: [] };
  const { values, component } = install;
  const [file, ...replacements] =
    component === "fluent-bit"
      ? [values.get("config", "customParsers"), values.get("config", "service"), values.get("existingConfigMap")]
      : [values.get("service", "extraParsers"), values.get("service", "parsersFiles")];
  const isAsBuilt = isWhollyKnown(install) && replacements.every(({ isAbsent }) => isAbsent);
  return { files: isAsBuilt ? [file] : [], taken: IMAGE_PARSERS };
}
