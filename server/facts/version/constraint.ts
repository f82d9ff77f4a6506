import { memoised } from "../../common/memo";
import { compareVersions, formatVersion, normalVersion, versionParts, type VersionParts } from "./order";

/** Terraform reads the two with different libraries, which disagree on `~> 20` and on a leading `v`. */
export type ConstraintTarget = "module" | "provider";

interface Bound {
  readonly version: string;
  readonly inclusive: boolean;
}

interface Limits {
  readonly lower?: Bound;
  readonly upper?: Bound;
  readonly excluded?: readonly string[];
}

/** The versions that a Terraform version constraint admits. */
export class Constraint {
  private readonly newest = new WeakMap<readonly string[], string | undefined>();

  constructor(private readonly limits: Limits) {}

  /** Terraform selects a prerelease only when it is named exactly. */
  allows(version: string): boolean {
    const normal = normalVersion(version);
    if (normal === undefined || !this.spans(normal)) return false;
    return !normal.includes("-") || normal === this.exact;
  }

  /** The last admitted entry of an ascending list: the one that Terraform installs. */
  newestOf(ascending: readonly string[]): string | undefined {
    if (!this.newest.has(ascending))
      this.newest.set(
        ascending,
        ascending.findLast((version) => this.allows(version)),
      );
    return this.newest.get(ascending);
  }

  get hasUpperBound(): boolean {
    return this.limits.upper !== undefined;
  }

  /** The one version that is pinned, in three parts. */
  get exact(): string | undefined {
    const { lower, upper } = this.limits;
    return lower && lower.version === upper?.version && this.spans(lower.version) ? lower.version : undefined;
  }

  /** The lowest admitted version, whether or not it was ever released. */
  get lowest(): string | undefined {
    if (this.exact !== undefined) return this.exact;
    const [major = 0, minor = 0, patch = 0] = versionParts(this.limits.lower?.version ?? "0")?.numbers ?? [];
    const candidates = Array.from(
      { length: (this.limits.excluded?.length ?? 0) + 2 },
      (_, step) => `${major}.${minor}.${patch + step}`,
    );
    return candidates.find((version) => this.spans(version));
  }

  get isEmpty(): boolean {
    return this.lowest === undefined;
  }

  /** Infinity when there is no upper bound. */
  get highestMajor(): number {
    const { upper } = this.limits;
    if (!upper) return Infinity;
    const [major = 0, minor, patch] = versionParts(upper.version)?.numbers ?? [];
    return minor === 0 && patch === 0 && !this.allows(upper.version) ? major - 1 : major;
  }

  intersect(other: Constraint): Constraint {
    const [a, b] = [this.limits, other.limits];
    return new Constraint({
      lower: tighter(a.lower, b.lower, 1),
      upper: tighter(a.upper, b.upper, -1),
      excluded: [...(a.excluded ?? []), ...(b.excluded ?? [])],
    });
  }

  private spans(version: string): boolean {
    const { lower, upper, excluded } = this.limits;
    return isInside(version, lower, 1) && isInside(version, upper, -1) && !excluded?.includes(version);
  }
}

/** The side of a bound on which the admitted versions lie. */
type Inward = 1 | -1;

function isInside(version: string, bound: Bound | undefined, inward: Inward): boolean {
  if (!bound) return true;
  const distance = compareVersions(version, bound.version) * inward;
  return distance > 0 || (distance === 0 && bound.inclusive);
}

function tighter(a: Bound | undefined, b: Bound | undefined, inward: Inward): Bound | undefined {
  return a && isInside(a.version, b, inward) ? a : (b ?? a);
}

const parsed = {
  module: memoised((text) => parse(text, "module")),
  provider: memoised((text) => parse(text, "provider")),
};

/** Undefined for text that Terraform rejects. Empty text admits every release. */
export function parseConstraint(text: string, target: ConstraintTarget): Constraint | undefined {
  return parsed[target](text);
}

function parse(text: string, target: ConstraintTarget): Constraint | undefined {
  let constraint = new Constraint({});
  if (text.trim() === "") return constraint;
  for (const clause of text.split(",")) {
    const limits = parseClause(clause.trim(), target);
    if (!limits) return undefined;
    constraint = constraint.intersect(new Constraint(limits));
  }
  return constraint;
}

function parseClause(clause: string, target: ConstraintTarget): Limits | undefined {
  const [, operator = "=", operand = ""] = /^(~>|[<>!]=|[<>=])?\s*(\S+)$/.exec(clause) ?? [];
  const parts = versionParts(operand);
  if (!parts || (target === "provider" && operand.startsWith("v"))) return undefined;
  const version = formatVersion(parts);
  const bound = { version, inclusive: operator !== "<" && operator !== ">" };
  if (operator === "=") return { lower: bound, upper: bound };
  if (operator === "!=") return { excluded: [version] };
  if (operator === "~>") return { lower: bound, upper: pessimisticCeiling(parts, target) };
  return operator.startsWith(">") ? { lower: bound } : { upper: bound };
}

function pessimisticCeiling({ numbers }: VersionParts, target: ConstraintTarget): Bound | undefined {
  if (numbers.length === 1 && target === "module") return undefined;
  const [major = 0, minor = 0] = numbers;
  return { version: numbers.length === 3 ? `${major}.${minor + 1}.0` : `${major + 1}.0.0`, inclusive: false };
}
