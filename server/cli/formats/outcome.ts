import type { Report } from "../../service/api";
import type { AppliedFix } from "../../service/fixing/settle";

/** What a run of `check` has to tell. Its findings are those that remain. */
export interface Outcome extends Report {
  /** How many findings the baseline hides. */
  readonly known: number;
  readonly fixed: readonly AppliedFix[];
}
