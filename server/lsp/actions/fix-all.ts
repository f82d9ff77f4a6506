import { CodeActionKind } from "vscode-languageserver/node";
import type { Change } from "../../edit/change";
import type { SourceFile } from "../../syntax/source";
import { settle } from "../../workspace/fixing/settle";
import { createService } from "../../workspace/service";
import type { Session } from "../session";
import type { OfferSource } from "./offer";

/** Every safe fix that stays within the file, since it runs on save. */
export const fixAll: OfferSource = {
  kind: `${CodeActionKind.SourceFixAll}.eksPreflight`,
  async offers(session, { path }) {
    const { findings } = await session.checker.after("quick");
    const only = session.documents.realPathOf(path);
    const hasFix = findings.some(({ fixes }) =>
      fixes.some(({ safe, changes }) => safe && changes.every(({ file }) => file.path === only)),
    );
    const title = "Apply all safe EKS Preflight fixes in this file";
    return hasFix ? [{ id: title, title, changes: (signal) => settledChanges(session, path, signal) }] : [];
  },
};

async function settledChanges(
  { documents, folders, log }: Session,
  path: string,
  signal: AbortSignal,
): Promise<Change[]> {
  // Settling tries out texts that the user never typed, which the session's own service must not see.
  const scratch = createService({ folders: folders.all(), log });
  for (const open of documents.paths()) scratch.setBuffer(open, documents.textOf(open));
  const { rewrites } = await settle(scratch, [path], {
    only: documents.realPathOf(path),
    signal,
    confirmSyntax: false,
  });
  return (await Promise.all(rewrites.map(({ before, after }) => changedLines(before, after)))).flat();
}

/** Lines that stay as they are keep the cursors, marks and folds on them. */
async function changedLines(file: SourceFile, after: string): Promise<Change[]> {
  const { diffLines } = await import("diff");
  const changes: Change[] = [];
  let offset = 0;
  for (const { added, removed, value } of diffLines(file.text, after)) {
    const start = offset;
    if (!added) offset += value.length;
    if (!added && !removed) continue;
    const adjoining = changes.at(-1)?.end === start ? changes.pop() : undefined;
    changes.push({
      file,
      start: adjoining?.start ?? start,
      end: offset,
      text: (adjoining?.text ?? "") + (added ? value : ""),
    });
  }
  return changes;
}
