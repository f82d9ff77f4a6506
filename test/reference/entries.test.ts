import { describe, expect, it } from "vitest";
import { ENTRIES } from "../../client/reference/look-up";
import { describeReleases } from "../../client/reference/markdown";
import { RULES } from "../../server/rules";

const subjects = ENTRIES.flatMap((entry) => entry.subjects);
const titleOf = ({ words, role }) => `${words[0]}, ${role}`;

describe("the entries", () => {
  it("name only what some release in the fact tables has, under each spelling", () => {
    const unknown = subjects.filter(({ history }) => history?.().some(({ releases }) => releases.length === 0));
    expect(unknown.map(titleOf)).toEqual([]);
  });

  it("name only rules that exist", () => {
    const ids = RULES.map(({ id }) => id);
    expect([...new Set(ENTRIES.flatMap(({ rules }) => rules))].filter((rule) => !ids.includes(rule))).toEqual([]);
  });

  it("each link upstream", () => {
    for (const { link } of subjects) expect(link()).toMatch(/^https:\/\/[\w./-]+$/);
  });
});

it.each([
  [["2", "3", "4", "5"], "since 2"],
  [["1", "2", "3", "4", "5"], "in every known release, from 1"],
  [["1", "2"], "up to 2"],
  [["2", "3"], "from 2 to 3"],
  [["2", "4", "5"], "in 2, and since 4"],
])("words the releases %j as %j", (releases, words) => {
  expect(describeReleases({ name: "a", releases, known: ["1", "2", "3", "4", "5"] })).toBe(words);
});
