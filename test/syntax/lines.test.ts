import { expect, it } from "vitest";
import { lineEndAt, lineEndingOf, lineStartAt, nextLineStartAt, offsetAt, rangeOf } from "../../server/syntax/lines";

const file = { path: "/main.tf", text: "a\r\n😀b\n\nc" };

it("counts in UTF-16 units", () => {
  expect(rangeOf({ file, start: 5, end: 9 })).toEqual({
    start: { line: 1, character: 2 },
    end: { line: 3, character: 1 },
  });
  expect(offsetAt(file, { line: 1, character: 2 })).toBe(5);
});

it("takes a position past an end for that end", () => {
  expect(offsetAt(file, { line: 0, character: 9 })).toBe(1);
  expect(offsetAt(file, { line: 9, character: 0 })).toBe(9);
});

it("finds the bounds of a line", () => {
  const bounds = (offset) => [lineStartAt, lineEndAt, nextLineStartAt].map((find) => find(file, offset));
  expect([0, 5, 7, 9].map(bounds)).toEqual([
    [0, 1, 3],
    [3, 6, 7],
    [7, 7, 8],
    [8, 9, 9],
  ]);
});

it("takes the line ending from the first line", () => {
  expect(["a\r\nb\n", "a\nb\r\n", ""].map((text) => lineEndingOf({ ...file, text }))).toEqual(["\r\n", "\n", "\n"]);
});
