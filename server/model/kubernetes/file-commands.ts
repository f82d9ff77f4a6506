import { basename, dirname, extname, join } from "node:path/posix";
import { escapeRegExp } from "../../common/regexp";
import type { Command } from "../estate";
import type { Stack } from "../stack";

const DATA_FILE = /[\w-]\.(ya?ml|json|tpl|tftpl|tmpl)\b/;
/** Any other bare word is more likely a namespace or a release than the folder of that name. */
const BEFORE_PATH = /^(-R?[fk]|-R|--filename|build|cd|find|kustomize)$/;
const OVERWRITE =
  /(?:(?<!>)>|\btee|\bwget\b.*? (?:-q?O|--output-document=?)|\bcurl\b.*? (?:-[a-zA-Z]*o|--output))\s*["']?([^\s"'<>|;&]+)/g;

/** The kinds that `kubectl create` and `eksctl create` make by name, as commands spell them. */
const CREATED_AS: Readonly<Partial<Record<string, string>>> = {
  ConfigMap: "configmap|cm",
  Namespace: "namespace|ns",
  PriorityClass: "priorityclass",
  Secret: "secret",
  ServiceAccount: "serviceaccount|sa|iamserviceaccount",
};

/** Whether a command anywhere in the repository makes the object. */
export function isCreatedByHand({ estate }: Stack, kind: string, name: string): boolean {
  const spellings = CREATED_AS[kind];
  if (spellings === undefined) return false;
  const word = String.raw`["']?${escapeRegExp(name)}(?![\w.-])`;
  const creates = new RegExp(String.raw`\bcreate +(?:${spellings})\b.*(?<!-n|--namespace)[ =]${word}`);
  const installsIn = new RegExp(String.raw`^(?=.*--create-namespace).* (?:-n|--namespace)[ =]+${word}`);
  return estate
    .commandsNaming(name)
    .some(({ line }) => creates.test(line) || (kind === "Namespace" && installsIn.test(line)));
}

/** Whether a command anywhere in the repository installs a chart or a download of such a name. */
export function isInstalledByCommand({ estate }: Stack, names: RegExp): boolean {
  const installs = /\bhelm\b.* (install|upgrade) |\bkubectl\b.* apply .*https:/;
  return ["helm", "kubectl"].flatMap(estate.commandsNaming).some(({ line }) => installs.test(line) && names.test(line));
}

/** The paths by which commands name the file or its folder, as far as they are written out: `k8s/web.yaml` for `$TOP/k8s/web.yaml`. */
export function pathsNaming({ estate }: Stack, path: string, except?: RegExp): string[] {
  const commands = [basename(path), `*${extname(path)}`, basename(dirname(path))].flatMap(estate.commandsNaming);
  return commands.flatMap((command) =>
    except?.test(command.line) ? [] : pathsIn(command.line, path).filter((end) => mayMean(command, end, path)),
  );
}

/** A bare name is common, so it counts only from nearby, such as from `scripts/`, and a bare glob only in its own folder. */
function mayMean({ path: script }: Command, end: string, path: string): boolean {
  if (end.includes("/")) return true;
  if (end.startsWith("*")) return dirname(script) === dirname(path);
  return path.startsWith(join(dirname(script).replace(/\/\.github\/workflows$/, "/.github"), "../"));
}

/** Whether the command names the file or its folder, or else leaves open which files it works on. */
export function mayWorkOn({ line }: Command, path: string): boolean {
  // Helm reads no values but those that it is given.
  const isOpen = !DATA_FILE.test(line) && (!/\bhelm\s/.test(line) || /\s(-f|--values)[ =]/.test(line));
  return isOpen || pathsIn(line, path).length > 0;
}

/** The script that writes the file anew, whatever it holds now. */
export function writerOf({ estate }: Stack, path: string): Command | undefined {
  return estate.commandsNaming(basename(path)).find(
    ({ path: script, line, isGuide }) =>
      !isGuide &&
      pathsIn(line, path).length === 1 &&
      Array.from(line.matchAll(OVERWRITE), ([, target = ""]) => writtenEnd(target)).some(
        // A bare name is too common to be followed far.
        (target) => join(dirname(script), target) === path || (target.includes("/") && path.endsWith(`/${target}`)),
      ),
  );
}

/** The command that gives a key of the file another value on its way to the cluster, as CI does with an image. */
export function overriderOf({ estate }: Stack, path: string, key: string): Command | undefined {
  const word = /[\w-]+$/.exec(key)?.[0];
  if (word === undefined) return undefined;
  const name = `(?<![\\w-])${escapeRegExp(word)}`;
  const edits = new RegExp(
    `--set\\S*[ =]\\S*${name}[\\\\"']*=|\\byq\\b.*${name}\\W* *=|\\bsed\\b.*${name}: *\\S{0,3}\\.[*+]`,
  );
  return estate.commandsNaming(word).find(
    (command) =>
      (edits.test(command.line) && mayWorkOn(command, path)) ||
      // A guide shows this as a later step, and names an object rather than its file.
      (word === "image" && !command.isGuide && /\sset image\s/.test(command.line)),
  );
}

/** An address may serve the repository's own file, under a start of its own. */
function pathsIn(line: string, path: string): string[] {
  const forms = [path, join(dirname(path), `*${extname(path)}`), dirname(path)];
  const words = line.split(/[\s"'`=<>|;&]+/);
  return words
    .filter((word, index) => /[./]/.test(word) || BEFORE_PATH.test(words[index - 1] ?? ""))
    .map((word) => (word.includes("://") ? word.split("/").slice(-2).join("/") : writtenEnd(word)))
    .filter((end) => end !== "" && forms.some((form) => form.endsWith(`/${end}`)));
}

/** What follows the last variable, `.` or `..` of a path. */
function writtenEnd(word: string): string {
  const steps = word.replace(/\/$/, "").split("/");
  return steps.slice(steps.findLastIndex((step) => /^\.{0,2}$|[$~{})]/.test(step)) + 1).join("/");
}
