import { expect, test } from "vitest";
import { project } from "../support/command";
import { FULL_CLIENT, startEditor } from "./editor";

const MAIN = `module "eks" {
  source  = "terraform-aws-modules/eks/aws"
  version = "~> 20.8"

  cluster_name = "shop"
}
`;

async function offeredOn(line, options = {}) {
  const editor = await startEditor(project({ "main.tf": MAIN }).directory, options);
  editor.open("main.tf");
  const position = { line, character: 2 };
  const actions = await editor.request("textDocument/codeAction", {
    textDocument: { uri: editor.uri("main.tf") },
    range: { start: position, end: position },
    context: { diagnostics: [], only: ["refactor"] },
  });
  return { editor, actions, shown: () => editor.received.filter(({ method }) => method === "window/showMessage") };
}

test("is offered on the call, made when it is chosen, and followed by the list", async () => {
  const { editor, actions, shown } = await offeredOn(2);
  expect(actions).toMatchObject([{ title: "Upgrade the EKS module to v21", kind: "refactor.rewrite" }]);
  expect(actions[0].edit).toBeUndefined();
  await editor.choose(actions[0]);
  expect(editor.text("main.tf")).toContain('"~> 21.19"');
  expect(shown()).toEqual([]);
  await editor.request("workspace/executeCommand", actions[0].command);
  expect(shown()[0].params.message).toContain("terraform state mv");
});

test("is a command for a client that cannot resolve an edit", async () => {
  const { codeActionLiteralSupport } = FULL_CLIENT.textDocument.codeAction;
  const capabilities = { ...FULL_CLIENT, textDocument: { codeAction: { codeActionLiteralSupport } } };
  const { editor, actions, shown } = await offeredOn(0, { capabilities });
  await editor.request("workspace/executeCommand", actions[0].command);
  expect(editor.text("main.tf")).toContain('"~> 21.19"');
  expect(shown()).toHaveLength(1);
});

test("is not offered on other lines", async () => {
  expect((await offeredOn(4)).actions).toEqual([]);
});
