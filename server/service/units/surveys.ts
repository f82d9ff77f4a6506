import { isDeepStrictEqual } from "node:util";
import { sortedSet } from "../../common/collections";
import { isUnreadable } from "../../evaluate/files";
import { cached, type Survey, type Surveyed } from "../../model/stack";
import type { Query } from "../../query/cache";
import { isDataFile, isYamlFile } from "../discovery/kinds";
import type { Project } from "../project";
import { isolatedStacksOf } from "./stacks";
import { directoryOf, type Unit } from "./unit";

interface Poll {
  /** The units whose files hold one of the survey's words. */
  readonly units: () => readonly Unit[];
  readonly answers: Query<readonly unknown[]>;
}

/** Answers `Stack.elsewhere`. */
export class Surveys {
  private readonly pollFor = cached((survey: Survey<unknown>) => this.createPoll(survey));

  constructor(private readonly project: Project) {}

  /** Lazy, so a rule that stops at the first answer evaluates no more than it needs. */
  *answersBeside<T>(asker: Unit, survey: Survey<T>): Generator<Surveyed<T>> {
    const poll = this.pollFor(survey);
    for (const unit of poll.units()) {
      if (unit === asker && !survey.includesAsker) continue;
      for (const answer of poll.answers(unit)) yield { directory: directoryOf(unit), answer: answer as T };
    }
  }

  private createPoll(survey: Survey<unknown>): Poll {
    const { project } = this;
    const ask = (unit: Unit): unknown[] => isolatedStacksOf(project, unit).flatMap(({ stack }) => survey.ask(stack));
    return {
      units: this.unitsThatMention(survey.words),
      answers: project.repository.cache.query(ask, isDeepStrictEqual),
    };
  }

  private unitsThatMention(words: readonly string[]): () => readonly Unit[] {
    const { repository, inventory, calls, ownership } = this.project;
    const { cache, files, index } = repository;
    const mentions = (text: string): boolean => words.some((word) => text.includes(word));
    const inDirectory = cache.query((directory) => index.textsOf(directory).some(mentions));
    const inFile = cache.query((path) => {
      const file = files.read(path);
      return !isUnreadable(file) && mentions(file.text);
    });
    const mayCount = (path: string): boolean =>
      isYamlFile(path) ||
      (isDataFile(path) && (ownership.readers.possibleFor(path).length > 0 || ownership.isLoose(path)));
    return cache.value(() => {
      const directories = [...index.reach(inventory().terraformDirectories)].filter((each) => inDirectory(each));
      const others = [...inventory().files].filter((path) => mayCount(path) && inFile(path));
      return sortedSet([
        ...directories.flatMap((directory) => calls.rootDirectoriesOf(directory)),
        ...others.flatMap((path) => ownership.unitsOf(path)),
      ]);
    }, isDeepStrictEqual);
  }
}
