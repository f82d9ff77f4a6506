import { Disposable, StatusBarAlignment, type StatusBarItem, window } from "vscode";
import { describeStatus, type Status } from "../server/lsp/protocol";
import { looksRelevant } from "./documents";
import type { LanguageServer, ServerState } from "./language-server";

type Look = Pick<StatusBarItem, "text" | "tooltip" | "command">;

/** One short item, shown only beside a document that is checked. */
export function showStatus(server: LanguageServer): Disposable {
  const item = window.createStatusBarItem("status", StatusBarAlignment.Right);
  item.name = "EKS Preflight";
  let state: ServerState = "unneeded";

  const update = (): void => {
    const look = lookOf(state);
    const document = window.activeTextEditor?.document;
    if (look && document && looksRelevant(document)) Object.assign(item, look).show();
    else item.hide();
  };
  return Disposable.from(
    item,
    window.onDidChangeActiveTextEditor(update),
    server.onDidChangeState((present) => {
      state = present;
      update();
    }),
  );
}

function lookOf(state: ServerState): Look | undefined {
  switch (state) {
    case "unneeded":
      return undefined;
    case "starting":
      return { text: "$(loading~spin) EKS", tooltip: "EKS Preflight is starting.", command: "eksPreflight.showLog" };
    case "stopped":
      return {
        text: "$(debug-disconnect) EKS",
        tooltip: "EKS Preflight has stopped. Click to start it again.",
        command: "eksPreflight.restart",
      };
    default:
      if (state.files === 0 && state.failures.length === 0) return undefined;
      return {
        text: labelOf(state),
        tooltip: `EKS Preflight, on the open files and their roots: ${describeStatus(state)}`,
        command: "eksPreflight.showSummary",
      };
  }
}

function labelOf({ problems, unresolved, failures }: Status): string {
  if (failures.length > 0) return "$(error) EKS";
  const verdict = problems > 0 ? `$(warning) EKS ${problems}` : "$(check) EKS";
  return unresolved > 0 ? `${verdict} $(question) ${unresolved}` : verdict;
}
