import type { Deployment } from "../../model/deployment";
import { providerVersion } from "../../model/terraform/provider-versions";
import type { Span } from "../../syntax/source";
import type { Notice } from "../rule";

/** Says that something goes unchecked because a module that cannot be read may hold the provider back. */
export function unknownVersion(deployment: Deployment, provider: string, at: Span, what: string): Notice[] {
  if (!deployment.root.isRoot || providerVersion(deployment, provider).isComplete) return [];
  const message = `A module that cannot be read may limit the ${provider} provider, so ${what} is not checked. A lock file would settle it.`;
  return [{ unchecked: at, message }];
}
