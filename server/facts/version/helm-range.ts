import maxSatisfying from "semver/ranges/max-satisfying";

/**
 * The version that Helm picks for a pin or a range such as "1.7.1", "^1.7" or ">= 1.7, < 2"; with neither, the newest.
 * Undefined when none fits, or when the range cannot be read.
 */
export function newestChartVersion(versions: readonly string[], range = ""): string | undefined {
  const picks = range.split("||").flatMap((alternative) => {
    // Helm's ranges are npm's, plus commas and `!=`.
    const exclusion = /!=\s*(\S+)/g;
    const clauses = alternative.replaceAll(",", " ");
    const excluded = Array.from(clauses.matchAll(exclusion), ([, version = ""]) => version);
    const candidates = versions.filter((version) => excluded.every((other) => !maxSatisfying([version], other)));
    return maxSatisfying(candidates, clauses.replace(exclusion, "")) ?? [];
  });
  return maxSatisfying(picks, "*", { includePrerelease: true }) ?? undefined;
}
