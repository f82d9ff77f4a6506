import { dirname } from "node:path/posix";
import { DidChangeWatchedFilesNotification } from "vscode-languageserver/node";
import { pathOf } from "../documents";
import type { Feature } from "../session";

// `file()` can read a file of any name, and a folder that is moved or deleted is reported without its files.
const WATCHERS = [{ globPattern: "**/*" }];

const NEVER_READ = /\/(\.git|node_modules)\//;

/** Follows what happens on disk. */
export const watchedFiles: Feature = ({
  client,
  connection,
  documents,
  folders,
  initialized,
  service,
  checker,
  log,
}) => {
  let isWatching = client.workspace?.didChangeWatchedFiles?.dynamicRegistration === true;
  const changed = (paths: readonly string[]): void => {
    if (paths.length === 0) return;
    service.filesChanged(paths);
    checker.refresh();
  };

  connection.onDidChangeWatchedFiles(({ changes }) =>
    changed(changes.flatMap(({ uri }) => pathOf(uri) ?? []).filter((path) => !NEVER_READ.test(path))),
  );
  void initialized.then(async () => {
    if (!isWatching) return;
    try {
      await connection.client.register(DidChangeWatchedFilesNotification.type, { watchers: WATCHERS });
    } catch (error) {
      isWatching = false;
      log(`The client does not watch files: ${String(error)}`);
    }
  });

  // Where nothing watches, as outside the workspace folders, the disk is read again at the moments that users expect.
  const rereadBeside = ({ document }: { document: { uri: string } }): void => {
    const path = pathOf(document.uri);
    if (path !== undefined) changed([isWatching && folders.holds(path) ? path : dirname(path)]);
  };
  documents.synced.onDidOpen(rereadBeside);
  documents.synced.onDidClose(rereadBeside);
  documents.synced.onDidSave((event) => (isWatching ? rereadBeside(event) : changed(folders.all())));
  return {};
};
