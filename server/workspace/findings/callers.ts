import { dirname } from "node:path/posix";
import { closure, sortedSet } from "../../common/collections";
import { listOf } from "../../common/wording";
import { isLocalSource, literalText, localSourceDirectory, readDirectory } from "../../evaluate/directory";
import type { Finding, Fix } from "../../rules/finding";
import { type Span, spanKey } from "../../syntax/source";
import type { Project } from "../project";
import { directoryName } from "./merge";

export interface CallSite {
  readonly name: string;
  readonly header: Span;
  readonly caller: string;
  readonly called: string;
}

/** Says which call a finding inside a module comes from, and which other calls its fixes would change. */
export function withCallers(project: Project, top: string, finding: Finding): Finding {
  const call = finding.declaredBy.length > 1 ? finding.declaredBy.at(-1) : undefined;
  const isNews =
    call && dirname(finding.at.file.path) !== top && !finding.related.some(({ at }) => spanKey(at) === spanKey(call));
  return {
    ...finding,
    related: isNews ? [...finding.related, { at: call, message: "The module call that leads here." }] : finding.related,
    fixes: finding.fixes.map((fix) => {
      const others = otherCallers(project, top, finding, fix);
      return others.length > 0 ? { ...fix, title: `${fix.title} (also changes ${listOf(others)})` } : fix;
    }),
  };
}

export function callSitesIn({ repository: { files } }: Project, caller: string): CallSite[] {
  return readDirectory(files, caller).files.flatMap(({ file, document }) =>
    document.blocks.flatMap(({ type, labels: [name = ""], header, attributes }) => {
      const source = type === "module" && literalText(attributes.find((each) => each.name === "source")?.value);
      const called = source && isLocalSource(source) && files.locate(localSourceDirectory(caller, source));
      return called ? [{ name, header: { file, ...header }, caller, called }] : [];
    }),
  );
}

function otherCallers(project: Project, top: string, finding: Finding, fix: Fix): string[] {
  const { calls, repository } = project;
  const own = new Set(finding.declaredBy.map(spanKey));
  const edited = closure(
    fix.changes.map(({ file }) => dirname(file.path)),
    (each) => (each === top ? [] : calls.callersOf(each)),
  );
  const others = [...edited].flatMap((module) => {
    const sites = calls
      .callersOf(module)
      .flatMap((caller) => project.callSites(caller).filter(({ called }) => called === module));
    return sites.length > 1 ? sites.filter(({ header }) => !own.has(spanKey(header))) : [];
  });
  const nameOf = ({ name, caller }: CallSite): string =>
    caller === top ? `module.${name}` : `module.${name} in ${directoryName(repository.directory, caller)}`;
  return sortedSet(others.map(nameOf));
}
