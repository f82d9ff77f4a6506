import { expect, it } from "vitest";
import { createService } from "../../server/service/service";
import { memoryHost, WORKSPACE } from "../support/fixture";

it.each([
  ['terraform { backend "s3" {} }\n\n', "A one-line block cannot hold another block"],
  ["locals { a = 1\n}\n", "Invalid single-argument block definition"],
])("names the fault of the one-line block in %j", async (text, words) => {
  const service = createService({ folders: [WORKSPACE], host: memoryHost({ "main.tf": text }, "2026-12-25") });
  const { findings } = await service.check([WORKSPACE], { confirmSyntax: true });
  expect(findings).toMatchObject([{ rule: "syntax-error", message: expect.stringContaining(words) }]);
});
