/** A function of one string whose answers are kept until something that they were computed from changes. */
export interface Query<T> {
  (key: string): T;
  /**
   * For a query that looks outside the cache, such as at the disk: its answer may no longer hold. Say so if it will
   * change again and again, as an open document does: then all that does not rest on it is not even looked at.
   */
  invalidate(key: string, changesOften?: boolean): void;
  keys(): Iterable<string>;
}

interface Cell {
  /** Computes the value again, and says whether it differs. */
  readonly update: () => boolean;
  isStale: boolean;
  changesOften: boolean;
  /** It changes often, or rests on something that does. */
  isVolatile: boolean;
  changedAt: number;
  verifiedAt: number;
  inputs: readonly Cell[];
}

/**
 * Records which queries each query asks. After an invalidation an answer is computed again only if one of its inputs
 * now differs, so a keystroke that leaves a directory's module calls alone never touches the call graph.
 */
export class Cache {
  private revision = 0;
  /** When something last changed that was not volatile. */
  private settledRevision = 0;
  private asked: Set<Cell> | undefined;
  /** While a speculation is under way, each cell that it has touched, as it was before. */
  private journal: Map<Cell, Cell> | undefined;

  query<T>(compute: (key: string) => T, isSame: (before: T, after: T) => boolean = Object.is): Query<T> {
    const answers = new Map<string, Answer<T>>();
    const ask = (key: string): T => {
      let answer = answers.get(key);
      if (!answer) answers.set(key, (answer = new Answer(key, compute, isSame)));
      this.asked?.add(answer);
      this.refresh(answer);
      return answer.value;
    };
    const invalidate = (key: string, changesOften = false): void => {
      const answer = answers.get(key);
      if (!answer) return;
      this.record(answer);
      answer.isStale = true;
      this.revision++;
      if (!answer.isVolatile) this.settledRevision = this.revision;
      answer.changesOften = changesOften;
    };
    return Object.assign(ask, { invalidate, keys: () => answers.keys() });
  }

  /** A query with no key. */
  value<T>(compute: () => T, isSame?: (before: T, after: T) => boolean): () => T {
    const query = this.query(compute, isSame);
    return () => query("");
  }

  /** Something that is made afresh after every invalidation, for what cannot tell which inputs it rests on. */
  untilChange<T>(make: () => T): () => T {
    let latest: { revision: number; value: T } | undefined;
    return () => {
      if (this.journal) return make();
      if (latest?.revision !== this.revision) latest = { revision: this.revision, value: make() };
      return latest.value;
    };
  }

  /** Runs the action, and then takes back every invalidation that it made and every answer that it computed. */
  speculate<T>(action: () => T): T {
    const { revision, settledRevision, asked, journal: outer } = this;
    const journal = (this.journal = new Map<Cell, Cell>());
    this.asked = undefined;
    try {
      return action();
    } finally {
      for (const [cell, before] of journal) Object.assign(cell, before);
      this.revision = revision;
      this.settledRevision = settledRevision;
      this.asked = asked;
      this.journal = outer;
    }
  }

  private record(cell: Cell): void {
    if (this.journal && !this.journal.has(cell)) this.journal.set(cell, { ...cell });
  }

  private refresh(cell: Cell): void {
    if (!cell.isStale && cell.verifiedAt >= (cell.isVolatile ? this.revision : this.settledRevision)) return;
    this.record(cell);
    if (cell.isStale || cell.inputs.some((input) => this.hasChanged(input, cell.verifiedAt))) this.recompute(cell);
    cell.verifiedAt = this.revision;
    cell.isVolatile = cell.changesOften || cell.inputs.some(({ isVolatile }) => isVolatile);
  }

  private hasChanged(input: Cell, since: number): boolean {
    try {
      this.refresh(input);
      return input.changedAt > since;
    } catch {
      // The query that asked will ask again, and meet the error itself.
      return true;
    }
  }

  private recompute(cell: Cell): void {
    const outer = this.asked;
    const asked = (this.asked = new Set());
    // Both stay so if it throws.
    cell.isStale = cell.isVolatile = true;
    try {
      if (cell.update()) cell.changedAt = this.revision;
      cell.inputs = [...asked];
      cell.isStale = false;
    } finally {
      this.asked = outer;
    }
  }
}

class Answer<T> implements Cell {
  value!: T;
  isStale = true;
  changesOften = false;
  isVolatile = false;
  changedAt = 0;
  verifiedAt = 0;
  inputs: readonly Cell[] = [];
  private hasValue = false;

  constructor(
    private readonly key: string,
    private readonly compute: (key: string) => T,
    private readonly isSame: (before: T, after: T) => boolean,
  ) {}

  update(): boolean {
    const hadValue = this.hasValue;
    // If this throws, the next value counts as a change even when it equals the last.
    this.hasValue = false;
    const value = this.compute(this.key);
    this.hasValue = true;
    if (hadValue && this.isSame(this.value, value)) return false;
    this.value = value;
    return true;
  }
}
