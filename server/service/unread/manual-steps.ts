import { dirname, relative } from "node:path/posix";
import { isDeepStrictEqual } from "node:util";
import { isSetUpGuide, manualCommandsIn } from "../../estate/manual-steps";
import { isUnreadable } from "../../evaluate/files";
import { SCRIPT_FILE, WORKFLOW_FOLDER } from "../../facts/unread";
import { childOf } from "../../host/paths";
import type { Procedure } from "../../model/estate";
import type { Query } from "../../query/cache";
import type { Project } from "../project";

interface Found {
  readonly path: string;
  readonly commands: readonly string[];
}

/** The repository's scripts, workflows and guides. They are read only once a finding asks for them. */
export class Procedures {
  private readonly all: () => readonly Found[];
  private readonly foundIn: Query<readonly Found[]>;

  constructor(private readonly project: Project) {
    const { cache } = project.repository;
    this.foundIn = cache.query((directory) => this.read(directory), isDeepStrictEqual);
    this.all = cache.value(
      () => [...project.inventory().folders.keys()].flatMap((directory) => this.foundIn(directory)),
      isDeepStrictEqual,
    );
  }

  near(isNear: (directory: string) => boolean): Procedure[] {
    return this.all()
      .filter(({ path }) => isNear(dirname(path)))
      .map(({ path, commands }) => ({ name: relative(this.project.repository.directory, path), commands }));
  }

  private read(directory: string): Found[] {
    const { files, folders } = this.project.repository;
    const listing = files.list(directory);
    const isScript = (name: string): boolean => SCRIPT_FILE.test(name) || WORKFLOW_FOLDER.test(directory);
    const names = isUnreadable(listing) ? [] : listing.files.filter((name) => isScript(name) || isSetUpGuide(name));
    return names.flatMap((name) => {
      const path = childOf(directory, name);
      const file = files.read(path);
      const commands = isUnreadable(file) ? [] : manualCommandsIn(file.text, isSetUpGuide(name));
      return commands.length > 0 && !folders.isIgnored(path) ? { path, commands } : [];
    });
  }
}
