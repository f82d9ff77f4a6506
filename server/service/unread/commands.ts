import { isDeepStrictEqual } from "node:util";
import { groupBy } from "../../common/collections";
import { isRetiredFolder } from "../../common/retired-folders";
import { fileCommandsIn, wordsOfCommand } from "../../estate/commands";
import { upwardsFrom } from "../../host/paths";
import type { Command } from "../../model/estate";
import type { Query } from "../../query/cache";
import type { Project } from "../project";
import { scriptsIn } from "./scripts";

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
    const { directory: top } = this.project.repository;
    if ([...upwardsFrom(directory)].some((each) => each.length > top.length && isRetiredFolder(each))) return [];
    const scripts = scriptsIn(this.project, directory, (name) => /\.md$/i.test(name), fileCommandsIn);
    return scripts.flatMap(({ path, isGuide, commands }) => commands.map((line) => ({ path, line, isGuide })));
  }
}
