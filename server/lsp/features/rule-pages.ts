import { existsSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { MessageType } from "vscode-languageserver/node";
import { URI } from "vscode-uri";
import { once } from "../../common/memo";
import { SERVER_COMMANDS } from "../protocol";
import type { Feature } from "../session";

const pages = once(findPages);

/** The rule's page among those that are installed beside the server. */
export function rulePageUri(rule: string): string | undefined {
  return pages().get(rule);
}

function findPages(): Map<string, string> {
  const folder = join(__dirname, "..", "..", "docs", "rules");
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return new Map(names.map((name) => [basename(name, ".md"), URI.file(join(folder, name)).toString()]));
}

/** Opens a rule's page in the editor. */
export const rulePages: Feature = ({ client, connection, commands, tell }) => {
  commands.set(SERVER_COMMANDS.showRule, async ([argument]) => {
    const rule = String(argument);
    const uri = rulePageUri(rule);
    if (uri === undefined) tell(MessageType.Error, `There is no rule named "${rule}".`);
    else if (client.window?.showDocument?.support) await connection.window.showDocument({ uri, takeFocus: true });
    else tell(MessageType.Info, `The page of ${rule} is ${URI.parse(uri).fsPath}`);
  });
  return {};
};
