import { basename, dirname, join, relative } from "node:path";
import { isConfiguration, readConfiguration } from "./configuration";
import { filesUnder } from "./folders";

const isVarFile = (path) => /\.tfvars(\.json)?$/.test(path) && !/(^|\/)terraform\.tfvars|\.auto\.tfvars/.test(path);

/**
 * The directories that no other one calls, each once for every tfvars file in or below it that Terraform does not load
 * by itself. `files` are those that a plan may need, and `reads` tells whether a change to a file can matter.
 */
export async function rootsOf(folder) {
  const files = filesUnder(folder);
  const modules = new Map();
  for (const directory of new Set(files.filter(isConfiguration).map(dirname))) {
    const { text, modules: calls } = await readConfiguration(join(folder, directory));
    const sources = calls.map(([, { source }]) => String(source)).filter((source) => /^\.\.?\//.test(source));
    modules.set(directory, { text, calls: sources.map((source) => join(directory, source, ".").replace(/\/$/, "")) });
  }
  const ownerOf = (path) => (modules.has(path) ? path : path === "." ? undefined : ownerOf(dirname(path)));
  const owners = new Map(files.map((path) => [path, ownerOf(path)]));
  const called = new Set([...modules.values()].flatMap(({ calls }) => calls));

  return [...modules.keys()]
    .filter((directory) => !called.has(directory))
    .flatMap((directory) => {
      const reached = new Set([directory]);
      for (const each of reached) for (const call of modules.get(each)?.calls ?? []) reached.add(call);
      const text = [...reached].map((each) => modules.get(each)?.text).join("\n");
      const mayRead = (path) => reached.has(ownerOf(path)) || (!isConfiguration(path) && text.includes(basename(path)));
      const varFiles = files.filter((path) => owners.get(path) === directory && isVarFile(path));
      return (varFiles.length > 0 ? varFiles : [undefined]).map((varFile) => ({
        name: varFile ? `${directory} with ${relative(directory, varFile)}` : directory,
        directory,
        varFiles: varFile ? [relative(directory, varFile)] : [],
        files: () => files.filter((path) => !owners.get(path) || mayRead(path)),
        reads: (path) => (isVarFile(path) ? path === varFile : mayRead(path)),
      }));
    });
}
