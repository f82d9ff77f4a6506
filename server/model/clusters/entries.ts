import type { Field } from "../../evaluate/field";
import { moduleRelease, type ModuleRelease } from "../../facts/modules";
import { receivedBy } from "../terraform/nulls";

/**
 * Reads the settings of an entry in one of the EKS module's maps, which the module hands on to a submodule. Before v21
 * a null in the entry wins over the map's defaults and the submodule's. From v21 the entries are typed, and it does not.
 */
export function entrySettings(
  release: ModuleRelease | undefined,
  submodule: string,
  own: Field,
  defaults: Field,
): (name: string) => Field {
  const receiver = release && release.major < 21 ? moduleRelease("eks", submodule, release.version) : undefined;
  return (name) => {
    const [written, inherited] = [own.get(name), defaults.get(name)];
    const field = written.value || !inherited.value ? written : inherited;
    return receiver ? receivedBy(receiver, name, field) : field;
  };
}
