/**
 * A unit of work, as a key of the cache: a Terraform directory that is evaluated in its own right,
 * or the YAML files of one directory whose cluster is unknown.
 */
export type Unit = string;

const LOOSE_YAML = "/*.yaml";

export function looseYamlUnit(directory: string): Unit {
  return directory + LOOSE_YAML;
}

export function isLooseYaml(unit: Unit): boolean {
  return unit.endsWith(LOOSE_YAML);
}

export function directoryOf(unit: Unit): string {
  return isLooseYaml(unit) ? unit.slice(0, -LOOSE_YAML.length) : unit;
}
