import { fromJson, unknown } from "../../evaluate/build";
import type { Field } from "../../evaluate/field";
import type { ModuleRelease } from "../../facts/modules";

/**
 * What a module's variable makes of the argument. An explicit null replaces the variable's default, so it reaches a
 * resource and takes the provider's. Anywhere else, as in a condition, its effect is unknown.
 */
export function receivedBy(release: ModuleRelease, variable: string, argument: Field): Field {
  if (argument.value?.kind !== "null" || release.takesDefaultForNull(variable)) return argument;
  const fallback = release.providerDefaultOf(variable);
  const { origin } = argument.value;
  return argument.holding({ ...(fallback === undefined ? unknown() : fromJson(fallback)), origin });
}
