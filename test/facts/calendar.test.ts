import { expect, it } from "vitest";
import { oldestSupported, supportOf } from "../../server/facts/calendar";

it.each([
  ["2026-03-22", "standard"],
  ["2026-03-23", "extended"],
  ["2027-03-22", "extended"],
  ["2027-03-23", "ended"],
])("on %s the support of 1.32 is %s", (today, support) => {
  expect(supportOf("1.32", today)).toBe(support);
});

it.each([
  ["2027-03-22", "1.32", "1.35"],
  ["2027-03-27", "1.33", "1.36"],
  ["2028-08-02", "1.37", "1.40"],
  ["2030-08-02", "1.43", "1.46"],
])("on %s the oldest version is %s, and %s with standard support", (today, extended, standard) => {
  expect([oldestSupported(today), oldestSupported(today, "standard")]).toEqual([extended, standard]);
});
