import { isUnreadable } from "../../evaluate/files";
import { SCRIPT_FILE, WORKFLOW_FOLDER } from "../../facts/unread";
import { childOf } from "../../host/paths";
import type { Project } from "../project";

/** A script, a workflow or a guide, and those of its lines that were asked for. */
export interface Script {
  readonly path: string;
  readonly isGuide: boolean;
  readonly commands: readonly string[];
}

/** Those of a directory that hold such a line. */
export function scriptsIn(
  { repository: { files, folders } }: Project,
  directory: string,
  isGuideName: (name: string) => boolean,
  commandsIn: (text: string, isGuide: boolean) => string[],
): Script[] {
  const listing = files.list(directory);
  return (isUnreadable(listing) ? [] : listing.files).flatMap((name) => {
    const isGuide = isGuideName(name);
    if (!isGuide && !SCRIPT_FILE.test(name) && !WORKFLOW_FOLDER.test(directory)) return [];
    const path = childOf(directory, name);
    const file = files.read(path);
    const commands = isUnreadable(file) ? [] : commandsIn(file.text, isGuide);
    return commands.length > 0 && !folders.isIgnored(path) ? { path, isGuide, commands } : [];
  });
}
