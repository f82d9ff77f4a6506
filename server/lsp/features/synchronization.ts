import { DidChangeConfigurationNotification, TextDocumentSyncKind } from "vscode-languageserver/node";
import { pathOf } from "../documents";
import type { Feature, Session } from "../session";

const SECTION = "eksPreflight";

/** Keeps the session in step with the client's documents, workspace folders and settings. */
export const synchronization: Feature = (session) => {
  const updateFolders = folderUpdater(session);
  followDocuments(session, updateFolders);
  void session.initialized.then(() => followFolders(session, updateFolders));
  followSettings(session);
  return {
    textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
    workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
  };
};

/** New folders cost the service its caches, so it hears only of a real change. */
function folderUpdater({ folders, service }: Session): () => void {
  let known = folders.all();
  return () => {
    const present = folders.all();
    if (present.join("\n") !== known.join("\n")) service.setFolders((known = present));
  };
}

function followDocuments({ connection, documents, service, checker }: Session, updateFolders: () => void): void {
  documents.synced.onDidChangeContent(({ document }) => {
    const path = pathOf(document.uri);
    if (path === undefined) return;
    service.setBuffer(path, document.getText());
    documents.set(path, document, service.read(path)?.path ?? path);
    updateFolders();
    checker.refresh();
  });
  documents.synced.onDidClose(({ document }) => {
    const path = pathOf(document.uri);
    if (path === undefined) return;
    service.setBuffer(path, undefined);
    documents.delete(path);
    updateFolders();
    checker.refresh();
  });
  documents.synced.listen(connection);
}

function followFolders({ client, connection, folders, checker }: Session, updateFolders: () => void): void {
  if (!client.workspace?.workspaceFolders) return;
  connection.workspace.onDidChangeWorkspaceFolders((event) => {
    folders.change(event);
    updateFolders();
    checker.unlist((path) => !folders.holds(path));
  });
}

/** Some clients send their settings, and others wait to be asked. */
function followSettings({ client, connection, initialized, settings, log }: Session): void {
  const ask = async (): Promise<void> => {
    if (!client.workspace?.configuration) return;
    const section: unknown = await connection.workspace.getConfiguration(SECTION);
    if (section) settings.update(section);
  };
  const subscribe = async (): Promise<void> => {
    if (!client.workspace?.didChangeConfiguration?.dynamicRegistration) return;
    await connection.client.register(DidChangeConfigurationNotification.type, { section: SECTION });
  };
  const report = (error: unknown): void => log(`The client did not give its settings: ${String(error)}`);

  connection.onDidChangeConfiguration((params) => {
    const section = (params.settings as Record<string, unknown> | null | undefined)?.[SECTION];
    if (section) settings.update(section);
    else ask().catch(report);
  });
  initialized.then(() => Promise.all([subscribe(), ask()])).catch(report);
}
