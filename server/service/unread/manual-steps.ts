import { dirname, relative } from "node:path/posix";
import { isDeepStrictEqual } from "node:util";
import { isSetUpGuide, manualCommandsIn } from "../../estate/manual-steps";
import type { Procedure } from "../../model/estate";
import type { Query } from "../../query/cache";
import type { Project } from "../project";
import { type Script, scriptsIn } from "./scripts";

/** The repository's scripts, workflows and guides. They are read only once a finding asks for them. */
export class Procedures {
  private readonly all: () => readonly Script[];
  private readonly foundIn: Query<readonly Script[]>;

  constructor(private readonly project: Project) {
    const { cache } = project.repository;
    this.foundIn = cache.query(
      (directory) => scriptsIn(project, directory, isSetUpGuide, manualCommandsIn),
      isDeepStrictEqual,
    );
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
}
