import { CodeActionKind } from "vscode-languageserver/node";
import type { Change } from "../../edit/change";
import { settle } from "../../workspace/fixing/settle";
import type { Session } from "../session";
import type { OfferSource } from "./offer";
import { changesOf, scratchService } from "./scratch";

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

async function settledChanges(session: Session, path: string, signal: AbortSignal): Promise<Change[]> {
  const { rewrites } = await settle(scratchService(session), [path], {
    only: session.documents.realPathOf(path),
    signal,
    confirmSyntax: false,
  });
  return changesOf(rewrites);
}
