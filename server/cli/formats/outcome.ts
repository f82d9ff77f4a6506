import type { Report } from "../../workspace/api";
import type { AppliedFix } from "../../workspace/fixing/settle";

/** What a run of `check` has to tell. Its findings are those that remain. */
export interface Outcome extends Report {
  /** How many findings the baseline hides. */
  readonly known: number;
  readonly fixed: readonly AppliedFix[];
}
