import type { Document, YAMLError } from "yaml";
import { TextCache } from "../cache";
import { readJsonStream } from "../json";
import { attempt, fail } from "../problem";
import type { SyntaxProblem } from "../source";
import { readCommonForm } from "./common-form";
import { Converter, lastOfEachKey, type Noted } from "./convert";
import { compose, lenientLexer, strictLexer, type Composed } from "./library";
import type { YamlNode, YamlStream } from "./nodes";

export { typePlainScalar } from "./scalars";

const streams = new TextCache<YamlStream>(4_000_000);

/** Parses YAML or JSON as Helm and Kubernetes do. */
export function parseYaml(text: string): YamlStream {
  return streams.get(text, () => {
    const json = /^\s*[{[]/.test(text) ? attempt(() => readJsonStream(text, lastOfEachKey)).result : undefined;
    if (json) {
      const slash = text.indexOf("\\/");
      return {
        documents: json,
        problems: [],
        comments: [],
        disputed: slash < 0 ? [] : [{ start: slash, end: slash + 2 }],
      };
    }
    return readCommonForm(text) ?? parseWithLibrary(text);
  });
}

export function parseWithLibrary(text: string): YamlStream {
  const { result, problem } = attempt(() => convertStream(text, composeAsGoDoes(text.replace(/\r(?!\n)/g, "\n"))));
  return result ?? { documents: [], problems: [problem], comments: [], disputed: [] };
}

/** Whether the text holds the marks of a Helm or Terraform template, and so may not be YAML until it is rendered. */
export function isTemplated(text: string): boolean {
  return /\{\{|[$%]\{/.test(text);
}

/** The strict reading comes first: it keeps an unclosed quote or bracket from swallowing the lines after it. */
function composeAsGoDoes(text: string): Composed {
  const strict = compose(text, strictLexer());
  if (!strict.isCutShort) return strict;
  const lenient = compose(text, lenientLexer());
  const faults = (composed: Composed): number => composed.documents.filter((each) => firstError(each, composed)).length;
  return faults(lenient) < faults(strict) ? lenient : strict;
}

/** It leaves out what only the library refuses: Go's parser takes any tag, and needs fewer spaces. */
function firstError({ errors }: Document.Parsed, { optionalSpaces }: Composed): YAMLError | undefined {
  return errors.find(
    ({ code, pos }) => code !== "TAG_RESOLVE_FAILED" && !(code === "MISSING_CHAR" && optionalSpaces.has(pos[0])),
  );
}

function convertStream(text: string, composed: Composed): YamlStream {
  const documents: YamlNode[] = [];
  const problems: SyntaxProblem[] = [];
  const noted: Noted = { disputed: [], anchors: [], repeatedKeys: [] };
  for (const document of composed.documents) {
    const { result, problem } = attempt(() => convertDocument(text, document, firstError(document, composed), noted));
    if (problem) problems.push(problem);
    else if (result && result.start < result.end) documents.push(result);
  }
  return {
    documents,
    problems,
    comments: composed.comments,
    ...noted,
    anchors: noted.anchors.filter(({ aliases }) => aliases.length > 0),
  };
}

function convertDocument(
  text: string,
  document: Document.Parsed,
  error: YAMLError | undefined,
  noted: Noted,
): YamlNode | null {
  if (error) {
    const start = Math.min(error.pos[0], text.length);
    const [firstLine = ""] = text.slice(start, error.pos[1]).split(/\r?\n/, 1);
    fail({ start, end: start + firstLine.length }, `${error.message}.`);
  }
  return document.contents && new Converter(text, noted).convert(document.contents, 0);
}
