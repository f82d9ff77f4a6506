import { withoutComments } from "./unread";

const TOOL = /\b(kubectl|helm|helmfile|eksctl|kustomize|sed|yq|envsubst)\s/;
const ON_FILE = /\.(ya?ml|json|tpl|tftpl|tmpl)\b|replace/i;

/** A longer line is taken for data, not for a command. */
const LONGEST_COMMAND = 4000;

/** The lines that work on manifests or values. A guide also lists files that it does not use, so there a tool must be run. */
export function fileCommandsIn(text: string, isGuide: boolean): string[] {
  return withoutComments(text)
    .split("\n")
    .filter((line) => line.length < LONGEST_COMMAND && (TOOL.test(line) || (!isGuide && ON_FILE.test(line))));
}

/** What a command can be looked up by: its words, and the names in its paths. */
export function wordsOfCommand(line: string): Set<string> {
  return new Set([...(line.match(/[\w-]+/g) ?? []), ...(line.match(/[\w.*-]+/g) ?? [])]);
}
