import { NULL, numberValue, unknown } from "../evaluate/build";
import { LimitReached } from "../evaluate/expression/failure";
import type { Piece, Value } from "../evaluate/value";
import type { Body, Branch, Choice, Loop, Statement } from "../syntax/go-template/nodes";
import { parseGoTemplate } from "../syntax/go-template/parse";
import type { Range, Span } from "../syntax/source";
import { isClosed, isTrue, sortedEntries } from "./data";
import { steps } from "./functions/numbers";
import { holeFor } from "./holes";
import { bind, evaluate, resultOf, type Scope } from "./pipeline";
import { printValue } from "./print";
import { Budget, type RenderOptions, type Session } from "./session";
import { join, TracedText } from "./text";
import { Variables } from "./variables";

interface Template {
  readonly text: TracedText;
  readonly body: Body;
}

interface Frame extends Scope {
  readonly text: TracedText;
  readonly output: Piece[];
}

/** How a body ended. It is `unsure` when an unknown condition decides on a `break` or a `continue`. */
type Ending = "break" | "continue" | "unsure" | undefined;

/** Renders templates that share their definitions and one budget. What Go would refuse while it runs is unknown. */
export class Renderer implements Session {
  readonly budget: Budget;
  doubts = 0;
  private readonly definitions = new Map<string, Template>();

  constructor(readonly options: RenderOptions) {
    this.budget = options.budget ?? new Budget();
  }

  /** Makes the text's definitions known, and the text itself under a name. */
  load(source: Value, name?: string): Template | undefined {
    const text = new TracedText(source);
    const { result, problem } = parseGoTemplate(text.outline);
    if (problem) {
      const at = source.kind === "string" ? text.locate(problem) : undefined;
      if (at) this.options.onProblem?.(at, problem.message);
      return undefined;
    }
    for (const [defined, body] of result.definitions) this.definitions.set(defined, { text, body });
    if (name !== undefined) this.definitions.set(name, { text, body: result.body });
    return { text, body: result.body };
  }

  /**
   * Gives a string whose pieces keep their source, with a hole for each unknown. The whole is unknown if the template
   * does not parse or is past a limit. The template may change the maps of `data`: see `privateCopy`.
   */
  render(source: Value, data: Value): Value {
    try {
      return this.expand(source, data);
    } catch (error) {
      if (!(error instanceof LimitReached)) throw error;
      const at = new TracedText(source).locate({ start: 0, end: 1 });
      if (at) this.options.onProblem?.(at, `It is not rendered, because ${error.message}.`);
      this.doubts = 0;
      return unknown();
    }
  }

  expand(source: Value, data: Value): Value {
    this.budget.spendOn(source);
    if (source.kind === "unknown" || (source.kind === "string" && !source.value.includes("{{"))) return source;
    return this.execute(this.load(source), data);
  }

  include(name: string, data: Value): Value {
    return this.execute(this.definitions.get(name), data);
  }

  private execute(template: Template | undefined, dot: Value): Value {
    if (!template) return unknown();
    const frame = { session: this, text: template.text, dot, variables: new Variables(this.doubts), output: [] };
    frame.variables.declare("$", dot);
    this.run(template.body, frame);
    return join(frame.output);
  }

  private run(body: Body, frame: Frame): Ending {
    return this.budget.nested(() => {
      for (const [index, statement] of body.entries()) {
        const ending = this.statement(statement, frame);
        if (ending === "unsure") this.inDoubt(frame, (trial) => this.run(body.slice(index + 1), trial));
        if (ending) return ending;
      }
      return undefined;
    });
  }

  private statement(statement: Statement, frame: Frame): Ending {
    switch (statement.kind) {
      case "text":
        return this.write(frame.text.slice(statement), statement, frame);
      case "output": {
        const value = evaluate(statement.pipeline, frame);
        return statement.pipeline.variables.length > 0 ? undefined : this.write(this.shown(value), statement, frame);
      }
      case "template": {
        const value = this.include(statement.name, statement.pipeline ? evaluate(statement.pipeline, frame) : NULL);
        return this.write(this.shown(value), statement, frame);
      }
      case "choice":
        return this.choose(statement, this.inner(frame));
      case "range":
        return this.repeat(statement, this.inner(frame));
      default:
        return statement.kind;
    }
  }

  private shown(value: Value): readonly Piece[] {
    if (value.kind !== "null") return printValue(value, this);
    const { dialect } = this.options;
    // A helmfile that prints nil expects the value from its command line.
    return dialect === "helm" ? [] : [dialect === "helmfile" ? { value: unknown() } : { text: "<no value>" }];
  }

  /** What was written nowhere else points to the action that made it. */
  private write(pieces: readonly Piece[], at: Range, { text, output }: Frame): Ending {
    let source: Span | undefined;
    this.budget.spend(1 + pieces.length);
    for (const piece of pieces) output.push(piece.source ? piece : { ...piece, source: (source ??= text.locate(at)) });
    return undefined;
  }

  private choose(choice: Choice, frame: Frame): Ending {
    const trials: TentativeRun[] = [];
    const enter = (body: Body, dot: Value): Ending => {
      if (trials.length === 0) return this.run(body, { ...frame, dot });
      trials.push(this.inDoubt({ ...frame, dot }, (trial) => this.run(body, trial)));
      return this.leaveHole(trials, choice, frame);
    };
    const dotOf = ({ keyword }: Branch, value: Value): Value => (keyword === "with" ? value : frame.dot);
    for (const branch of choice.branches) {
      const value = evaluate(branch.pipeline, frame);
      const [truth, dot] = [isTrue(value), dotOf(branch, value)];
      if (truth) return enter(branch.body, dot);
      if (truth === undefined) trials.push(this.inDoubt({ ...frame, dot }, (trial) => this.run(branch.body, trial)));
    }
    return enter(choice.otherwise, frame.dot);
  }

  private repeat(loop: Loop, frame: Frame): Ending {
    const { rounds, isComplete } = this.roundsOf(resultOf(loop.pipeline, frame));
    const round = (key: Value, dot: Value, outer: Frame): Ending => {
      const inner = { ...this.inner(outer), dot };
      bind(loop.pipeline, [key, dot], inner);
      return this.run(loop.body, inner);
    };
    let isSure = isComplete;
    for (const [key, item] of rounds) {
      const ending = round(key, item, frame);
      if (ending === "break") return undefined;
      if (ending !== "unsure") continue;
      isSure = false;
      break;
    }
    if (isSure) return rounds.length === 0 ? this.run(loop.otherwise, frame) : undefined;
    const more = this.inDoubt(frame, (trial) => round(unknown(), unknown(), trial));
    const none = this.inDoubt(frame, (trial) => this.run(rounds.length === 0 ? loop.otherwise : [], trial));
    return this.leaveHole([{ output: more.output }, none], loop, frame);
  }

  private roundsOf(value: Value): { rounds: (readonly [Value, Value])[]; isComplete: boolean } {
    this.budget.spendOn(value);
    if (value.kind === "number") return this.roundsOf(steps({ session: this }, 0, value.value, 1));
    if (value.kind !== "list" && value.kind !== "map") return { rounds: [], isComplete: value.kind === "null" };
    const isComplete = isClosed(value);
    if (value.kind === "map") return { rounds: sortedEntries(value).map((each) => [each.key, each.value]), isComplete };
    return { rounds: value.items.map((item, at) => [isComplete ? numberValue(at) : unknown(), item]), isComplete };
  }

  /** Runs what may or may not run, to learn the shape of its text and which variables it may change. */
  private inDoubt(frame: Frame, action: (trial: Frame) => Ending): TentativeRun {
    this.doubts++;
    const trial = { ...this.inner(frame), output: [] };
    const ending = action(trial);
    this.doubts--;
    return { output: join(trial.output), ending };
  }

  private leaveHole(trials: readonly TentativeRun[], at: Range, frame: Frame): Ending {
    for (const { output } of trials) this.budget.spendOn(output);
    const jumps = trials.some(({ ending }) => ending !== undefined);
    this.write(
      holeFor(
        trials.map(({ output }) => output),
        frame.output,
      ),
      at,
      frame,
    );
    return jumps ? "unsure" : undefined;
  }

  private inner(frame: Frame): Frame {
    return { ...frame, variables: new Variables(this.doubts, frame.variables) };
  }
}

interface TentativeRun {
  readonly output: Value;
  readonly ending?: Ending;
}
