import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { diagnosisOf } from "../../server/service/diagnosis";
import { createService } from "../../server/service/service";
import { memoryHost, WORKSPACE } from "../support/fixture";

const TODAY = "2026-12-25";

/** A public report, rebuilt as a faulty and a cured workspace. docs/contributing.md has the format. */
export function readPair(path) {
  const { base = [], files, cure, ...facts } = parse(readFileSync(path, "utf8"));
  const shared = base.map((name) => [name, readFileSync(join(import.meta.dirname, "bases", name), "utf8")]);
  const faulty = { ...Object.fromEntries(shared), ...files };
  const cured = { ...faulty };
  for (const { file, from, to, append } of cure) {
    if (append === undefined && !cured[file].includes(from)) throw new Error(`${path}: ${file} lacks ${from}`);
    cured[file] = append === undefined ? cured[file].replace(from, () => to) : (cured[file] ?? "") + append;
  }
  return { ...facts, faulty, cured };
}

/** What `check` and `diagnose` make of a pair. `telling` holds the errors and warnings that the cure removes. */
export async function judge({ faulty, cured, error }) {
  const service = serviceOver(faulty);
  const [before, after] = [await problemsIn(service), await problemsIn(serviceOver(cured))];
  const remains = (finding) => after.some(({ rule, message }) => rule === finding.rule && message === finding.message);
  const diagnosis =
    error &&
    (await diagnosisOf(error, {
      serviceWith: (rules) => (rules ? serviceOver(faulty, rules) : service),
      check: async (chosen) => ({ paths: [WORKSPACE], report: await reportOf(chosen) }),
    }));
  return {
    telling: before.filter((finding) => !remains(finding)),
    remaining: after,
    cause: diagnosis?.causes.find(({ findings }) => findings.length > 0),
    diagnosis,
  };
}

async function problemsIn(service) {
  const { findings } = await reportOf(service);
  return findings.filter(({ severity }) => severity === "error" || severity === "warning");
}

const reportOf = (service) => service.check([WORKSPACE], { confirmSyntax: false });

function serviceOver(texts, rules) {
  const log = (message) => {
    throw new Error(message);
  };
  return createService({ folders: [WORKSPACE], host: memoryHost(texts, TODAY), rules, log });
}
