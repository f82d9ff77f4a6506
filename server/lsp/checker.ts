import { setImmediate, setTimeout } from "node:timers/promises";
import { Emitter } from "vscode-languageserver/node";
import { describeError } from "../common/wording";
import type { Finding } from "../rules/finding";
import type { Service } from "../service/api";
import type { Documents } from "./documents";
import { checkTolerantly, findingsIn, NOTHING_CHECKED, type Outcome } from "./outcome";
import { SYNTAX_ERROR } from "./protocol";

/** How long the typing must pause before the work that is too slow for a keystroke begins. */
const PAUSE_MS = 250;

export interface Results {
  /** Of the open documents and their roots. */
  readonly ofOpen: Outcome;
  /** All that there is to show, with those of the listed files. */
  readonly findings: readonly Finding[];
}

/**
 * Keeps the findings up to date, in two passes that the next change cancels.
 * The quick pass starts at once, and checks the roots of the open documents.
 * The thorough pass waits for a pause. It confirms syntax errors, and checks again the files that a workspace check listed.
 */
export class Checker {
  private readonly updated = new Emitter<Results>();
  readonly onResults = this.updated.event;
  private results: Results = { ofOpen: NOTHING_CHECKED, findings: [] };
  private listed = new Set<string>();
  private needsThoroughPass = false;
  private run = new AbortController();
  private passes = { quick: Promise.resolve(), thorough: Promise.resolve() };

  constructor(
    private readonly service: Service,
    private readonly documents: Documents,
    private readonly log: (message: string) => void,
  ) {}

  /** To be called after anything that can change a finding. */
  refresh(): void {
    this.run.abort();
    this.run = new AbortController();
    const { signal } = this.run;
    const quick = this.guarded(signal, () => this.quickPass(signal));
    this.passes = { quick, thorough: quick.then(() => this.guarded(signal, () => this.thoroughPass(signal))) };
  }

  /** Reports on these files from now on, whether they are open or not. */
  list(paths: Iterable<string>): void {
    this.listed = new Set(paths);
    this.refresh();
  }

  /** Stops reporting on the listed files for which the test holds. */
  unlist(test: (path: string) => boolean): void {
    this.list([...this.listed].filter((path) => !test(path)));
  }

  /** The results once that pass has run on the present text. */
  async after(pass: "quick" | "thorough"): Promise<Results> {
    for (let awaited; awaited !== this.passes;) {
      awaited = this.passes;
      await awaited[pass];
    }
    return this.results;
  }

  private async quickPass(signal: AbortSignal): Promise<void> {
    // The connection hands over one message a turn of the event loop, so a burst of edits ends here in one check.
    await setImmediate(undefined, { signal });
    await setImmediate(undefined, { signal });
    const fresh = await checkTolerantly(this.service, this.documents.paths(), { signal, confirmSyntax: false });
    signal.throwIfAborted();

    const shown = this.results.findings;
    const findings = [
      ...fresh.findings.filter((finding) => !isSyntaxError(finding)),
      ...syntaxErrorsUntilConfirmed(fresh.findings.filter(isSyntaxError), shown.filter(isSyntaxError)),
    ];
    const canWait = ({ at: { file } }: Finding): boolean =>
      this.listed.has(file.path) && !this.documents.has(file.path);
    this.needsThoroughPass = this.listed.size > 0 || fresh.findings.some(isSyntaxError);
    this.publish({ ...fresh, findings }, [
      ...findings.filter((finding) => !canWait(finding)),
      ...shown.filter(canWait),
    ]);
  }

  private async thoroughPass(signal: AbortSignal): Promise<void> {
    if (!this.needsThoroughPass) return;
    await setTimeout(PAUSE_MS, undefined, { signal });
    const open = this.documents.paths();
    const listed = [...this.listed].filter((path) => this.service.read(path));
    const ofOpen = await checkTolerantly(this.service, open, { signal });
    const { findings } =
      listed.length > 0 ? await checkTolerantly(this.service, [...open, ...listed], { signal }) : ofOpen;
    signal.throwIfAborted();
    this.listed = new Set(listed.length > 0 ? [...listed, ...findings.map(({ at }) => at.file.path)] : []);
    this.publish(ofOpen, findings);
  }

  /** A crash costs one check, and clears the findings, which would otherwise go stale. */
  private async guarded(signal: AbortSignal, pass: () => Promise<void>): Promise<void> {
    try {
      await pass();
    } catch (error) {
      if (signal.aborted) return;
      this.log(describeError(error));
      this.publish({ ...NOTHING_CHECKED, failures: ["The check failed; the log has the cause."] }, []);
    }
  }

  private publish(ofOpen: Outcome, findings: readonly Finding[]): void {
    this.results = { ofOpen, findings };
    this.updated.fire(this.results);
  }
}

function isSyntaxError({ rule }: Finding): boolean {
  return rule === SYNTAX_ERROR;
}

/** A file that parsed gets no squiggle in mid-word, and a file that shows one does not flicker. */
function syntaxErrorsUntilConfirmed(fresh: readonly Finding[], shown: readonly Finding[]): Finding[] {
  return [...new Set(fresh.map(({ at }) => at.file.path))].flatMap((path) => {
    const now = findingsIn(path, fresh);
    const before = findingsIn(path, shown);
    return before.length === 0 || before[0]?.at.file.text === now[0]?.at.file.text ? before : now;
  });
}
