import { basename } from "node:path/posix";
import type { Unreadable } from "../../evaluate/files";
import type { Unresolved } from "../../evaluate/module";
import { isWithin } from "../../host/paths";
import type { Span } from "../../syntax/source";
import { WORKSPACE_LIMITS } from "../limits";
import type { Target } from "../scope";

/** Stands for a file or directory as a whole, whose text may not be known. */
export function startOfFile(path: string): Span {
  return { file: { path, text: "" }, start: 0, end: 0 };
}

export function unreadableNotice(path: string, { why }: Unreadable): Unresolved {
  return { at: startOfFile(path), message: `${basename(path)} is not checked: it ${why}.` };
}

/** What discovery could not see. */
export function discoveryNotices({ project, path, isDirectory }: Target): Unresolved[] {
  const { folders, isComplete } = project.inventory();
  const unreadable = isDirectory ? [...folders.values()].flatMap((folder) => folder.unreadable) : [];
  const notices = unreadable
    .filter((each) => isWithin(path, each.path))
    .map((each) => unreadableNotice(each.path, each.problem));
  if (isComplete) return notices;
  const message = `The search stopped at the limit of ${WORKSPACE_LIMITS.directories} directories, so deeper ones are not seen. Exclude what holds no Terraform.`;
  return [...notices, { at: startOfFile(project.repository.directory), message }];
}
