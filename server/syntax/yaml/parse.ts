import { parseAllDocuments } from "yaml";
import { TextCache } from "../cache";
import { attempt, fail } from "../problem";
import type { SyntaxProblem } from "../source";
import { Converter } from "./convert";
import type { YamlNode, YamlStream } from "./nodes";

export { typePlainScalar } from "./scalars";

const streams = new TextCache<YamlStream>(8_000_000);

/** Parses YAML or JSON as Helm and Kubernetes do. */
export function parseYaml(text: string): YamlStream {
  return streams.get(text, () => {
    const documents: YamlNode[] = [];
    const problems: SyntaxProblem[] = [];
    for (const {
      contents,
      errors: [error],
    } of parseAllDocuments(text, { schema: "failsafe", uniqueKeys: false, prettyErrors: false })) {
      const { result, problem } = attempt(() => {
        if (error) fail({ start: error.pos[0], end: error.pos[1] }, error.message);
        return contents && new Converter(text).convert(contents, 0);
      });
      if (problem) problems.push(problem);
      else if (result && result.start < result.end) documents.push(result);
    }
    return { documents, problems, comments: [] };
  });
}

/** Whether the text holds the marks of a Helm or Terraform template, and so may not be YAML until it is rendered. */
export function isTemplated(text: string): boolean {
  return /\{\{|[$%]\{/.test(text);
}
