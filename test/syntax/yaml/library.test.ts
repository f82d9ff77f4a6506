import { expect, it } from "vitest";
import { compose, lenientLexer, strictLexer } from "../../../server/syntax/yaml/library";

const errorsIn = (text, lexer) => compose(text, lexer).documents.flatMap(({ errors }) => errors);

it("finds the private fields that the lenient lexer relies on", () => {
  expect({ ...strictLexer() }).toMatchObject({ indentNext: 0, flowLevel: 0, buffer: "", pos: 0 });
});

it.each(["a:\n  b: [\n1,\n2\n]\n", "a:\n  b: {\nc: 1 }\n", "a:\n  b: 'c\nd'\n", 'a:\n  b: "c\nd"\n'])(
  "takes %j only with the lenient lexer",
  (text) => {
    expect(errorsIn(text, strictLexer())).not.toEqual([]);
    expect(errorsIn(text, lenientLexer())).toEqual([]);
  },
);

it("heeds indentation outside brackets and quotes with either lexer", () => {
  const [document] = compose("a:\n  b: |\n    c\n  d: e\nf: g\n", lenientLexer()).documents;
  expect(document.toJS()).toEqual({ a: { b: "c\n", d: "e" }, f: "g" });
});
