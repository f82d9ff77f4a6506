import { isDeepStrictEqual } from "node:util";
import { groupBy } from "../../common/collections";
import { isRetiredFolder } from "../../common/retired-folders";
import { fileCommandsIn, wordsOfCommand } from "../../estate/commands";
import { isUnreadable } from "../../evaluate/files";
import { SCRIPT_FILE, WORKFLOW_FOLDER } from "../../facts/unread";
import { childOf, upwardsFrom } from "../../host/paths";
import type { Command } from "../../model/estate";
import type { Query } from "../../query/cache";
import type { Project } from "../project";

/** What the repository's scripts, workflows and guides do with its YAML. They are read only once a finding asks. */
export class Commands {
  /** By a word, or by the name of a file or folder. */
  readonly naming: Query<readonly Command[]>;

  constructor(private readonly project: Project) {
    const { cache } = project.repository;
    const foundIn = cache.query((directory) => this.read(directory), isDeepStrictEqual);
    const byWord = cache.value(() => {
      const all = [...project.inventory().folders.keys()].flatMap((directory) => foundIn(directory));
      const pairs = all.flatMap((command) => Array.from(wordsOfCommand(command.line), (word) => ({ word, command })));
      return groupBy(pairs, ({ word }) => word);
    });
    this.naming = cache.query((word) => (byWord().get(word) ?? []).map(({ command }) => command), isDeepStrictEqual);
  }

  private read(directory: string): Command[] {
    const { files, folders, directory: top } = this.project.repository;
    if ([...upwardsFrom(directory)].some((each) => each.length > top.length && isRetiredFolder(each))) return [];
    const listing = files.list(directory);
    return (isUnreadable(listing) ? [] : listing.files).flatMap((name) => {
      const isGuide = /\.md$/i.test(name);
      if (!isGuide && !SCRIPT_FILE.test(name) && !WORKFLOW_FOLDER.test(directory)) return [];
      const path = childOf(directory, name);
      const file = files.read(path);
      const lines = isUnreadable(file) ? [] : fileCommandsIn(file.text, isGuide);
      return lines.length > 0 && !folders.isIgnored(path) ? lines.map((line) => ({ path, line, isGuide })) : [];
    });
  }
}
