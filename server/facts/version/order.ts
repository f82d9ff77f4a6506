import compareLoose from "semver/functions/compare-loose";
import { memoised } from "../../common/memo";

export interface VersionParts {
  /** As many numbers as were written: one for "20", three for "20.37.2". */
  readonly numbers: readonly number[];
  readonly prerelease: string | undefined;
}

const versionPattern = /^v?(\d{1,15}(?:\.\d{1,15}){0,2})(?:-([\dA-Za-z-]+(?:\.[\dA-Za-z-]+)*))?(?:\+[\w.-]+)?$/;
/** `semver` throws on text that is much longer. */
const longestVersion = 200;

export const versionParts = memoised((text): VersionParts | undefined => {
  if (text.length > longestVersion) return undefined;
  const [, numbers, prerelease] = versionPattern.exec(text.trim()) ?? [];
  return numbers === undefined ? undefined : { numbers: numbers.split(".").map(Number), prerelease };
});

export function formatVersion({ numbers: [major = 0, minor = 0, patch = 0], prerelease }: VersionParts): string {
  return `${major}.${minor}.${patch}${prerelease === undefined ? "" : `-${prerelease}`}`;
}

/** "v20.8" gives "20.8.0". Text that is no version, such as a branch name, gives undefined. */
export const normalVersion = memoised((text): string | undefined => {
  const parts = versionParts(text);
  return parts && formatVersion(parts);
});

/** A comparator for ascending order. Text that is no version sorts before every version. */
export function compareVersions(left: string, right: string): number {
  const a = versionParts(left);
  const b = versionParts(right);
  if (!a || !b) return Number(a !== undefined) - Number(b !== undefined);
  for (let place = 0; place < 3; place++) {
    const difference = (a.numbers[place] ?? 0) - (b.numbers[place] ?? 0);
    if (difference !== 0) return Math.sign(difference);
  }
  return comparePrereleases(a.prerelease, b.prerelease);
}

function comparePrereleases(left: string | undefined, right: string | undefined): number {
  if (left === undefined || right === undefined) return Number(left === undefined) - Number(right === undefined);
  return compareLoose(`0.0.0-${left}`, `0.0.0-${right}`);
}

export function atLeast(version: string, least: string): boolean {
  return compareVersions(version, least) >= 0;
}

/** NaN for text that is no version, so that every comparison with it is false. */
export function majorOf(version: string): number {
  return versionParts(version)?.numbers[0] ?? NaN;
}
