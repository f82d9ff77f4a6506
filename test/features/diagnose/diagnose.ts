import { expect } from "vitest";
import { diagnosisOf } from "../../../server/service/diagnosis";
import { createService } from "../../../server/service/service";
import { memoryHost, WORKSPACE } from "../../support/fixture";

export async function diagnose(texts, log) {
  const host = memoryHost(texts, "2026-12-25");
  const { causes, places, advice, verdict } = await diagnosisOf(log, {
    serviceWith: (rules) => createService({ folders: [WORKSPACE], host, rules, log: (line) => expect.fail(line) }),
    check: async (service) => ({
      paths: [WORKSPACE],
      report: await service.check([WORKSPACE], { confirmSyntax: false }),
    }),
  });
  const pathOf = ({ file }) => file.path.slice(WORKSPACE.length + 1);
  return {
    verdict,
    advice: advice.map(({ id }) => id),
    places: places.map(({ at, label, note }) => `${pathOf(at)}: ${note ?? label}`),
    found: causes.flatMap(({ rule, basis, findings }) =>
      findings.map(({ at, message, fixes }) => ({
        rule: rule.id,
        basis,
        path: pathOf(at),
        marked: at.file.text.slice(at.start, at.end),
        message,
        get fixes() {
          return fixes();
        },
      })),
    ),
  };
}
