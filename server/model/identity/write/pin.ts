import type { PublishedCall } from "../../terraform/published";
import { assign, type Patch, rewriteText } from "../../write";

/** Takes a call to another release, by its `version` or by the `ref` of its Git source. */
export function repin({ identity: { via, ref }, pin }: PublishedCall, version: string): Patch {
  if (via !== "git") return assign(pin, version);
  return ref === undefined ? undefined : rewriteText(pin, `=${ref}`, `=v${version}`);
}
