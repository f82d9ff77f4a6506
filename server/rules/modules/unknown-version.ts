import type { Stack } from "../../model/stack";
import { providerVersion } from "../../model/terraform/provider-versions";
import type { Span } from "../../syntax/source";
import type { Notice, Related } from "../rule";

/** Says that something goes unchecked because a module that cannot be read may hold the provider back. */
export function unknownVersion(stack: Stack, provider: string, at: Span, what: string): Notice[] {
  if (!stack.root.isRoot || providerVersion(stack.root, provider).isAllRead) return [];
  const message = `A module that cannot be read may limit the ${provider} provider, so ${what} is not checked. A lock file would settle it.`;
  return [{ unchecked: at, message }];
}

/** The lock file's entry, or else the constraint, that decides which version of a provider the root gets. */
export function providerSource(stack: Stack, provider: string): Related | undefined {
  const { locked, constraint, requirements } = providerVersion(stack.root, provider);
  if (locked && constraint.allows(locked.version)) return { at: locked.at, message: "The locked version." };
  const decisive = requirements.find((each) => each.constraint.hasUpperBound) ?? requirements[0];
  const message = `The constraint on the ${provider} provider is "${decisive?.text ?? ""}".`;
  return decisive && { at: decisive.field.place, message };
}
