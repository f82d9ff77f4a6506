import { factsAt, namesEver, textOf } from "./table";
import table from "./tables/addon-versions.json";
import { atLeast } from "./version";

/**
 * Whether a version of an add-on is too old to count on with that version of Kubernetes. Past the table, any is.
 * Another publisher's add-on never is.
 */
export function isOutdatedAddon(name: string, version: string, kubernetes: string): boolean {
  if (!table.releases.includes(`${kubernetes}.0`)) return namesEver(table, "oldest").has(name);
  const oldest = textOf(factsAt(table, "oldest", kubernetes).get(name));
  return oldest !== undefined && !atLeast(version, oldest);
}
