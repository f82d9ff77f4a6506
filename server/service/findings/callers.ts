import { dirname } from "node:path/posix";
import type { Finding } from "../../rules/finding";
import { spanKey } from "../../syntax/source";

/** Says which of the root's calls a finding inside a module comes from. */
export function withCaller(finding: Finding, rootDirectory: string): Finding {
  const { declaredBy, at, related } = finding;
  const call = declaredBy.length > 1 ? declaredBy.at(-1) : undefined;
  const isNews =
    call && dirname(at.file.path) !== rootDirectory && !related.some((each) => spanKey(each.at) === spanKey(call));
  return isNews
    ? { ...finding, related: [...related, { at: call, message: "The module call that leads here." }] }
    : finding;
}
