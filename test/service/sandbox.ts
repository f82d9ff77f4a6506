import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join, relative } from "node:path";
import { expect, onTestFinished } from "vitest";
import { createService } from "../../server/service/service";
import { positionAt } from "../../server/syntax/lines";
import { PROBES } from "./probes";

export const linkTo = (target) => ({ target });

/** The real service over a temporary folder, `project`. A file named `../x` lies just outside it. */
export async function sandbox(files, rules = PROBES) {
  const parent = realpathSync(mkdtempSync(join(tmpdir(), "eks-preflight-")));
  const folder = join(parent, "project");
  const logged = [];
  onTestFinished(() => {
    rmSync(parent, { recursive: true });
    expect(logged).toEqual([]);
  });
  const path = (name) => join(folder, name);
  const write = (name, content) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    if (content.target) symlinkSync(content.target, path(name));
    else writeFileSync(path(name), content);
  };
  mkdirSync(folder);
  for (const [name, content] of Object.entries(files)) write(name, content);

  const judged = [];
  const witness = { id: "witness", check: ({ root }) => (judged.push(basename(root.module.directory)), []) };
  const open = () => createService({ folders: [folder], rules: [...rules, witness], log: (line) => logged.push(line) });
  const service = await open();
  const where = ({ file, start }) => `${relative(folder, file.path)}:${positionAt(file, start).line + 1}`;
  const describe = ({ findings }) => findings.map(({ at, message }) => `${where(at)} ${message}`);
  const check = (names = ["."], options = {}) => service.check(names.map(path), options);
  return {
    service,
    path,
    write,
    check,
    logged,
    findings: async (names, options) => describe(await check(names, options)),
    notices: async (names) => (await check(names)).unresolved.map(({ at, message }) => `${where(at)} ${message}`),
    freshFindings: async () => describe(await (await open()).check([folder])),
    /** The directories whose rules have run since this was last asked. */
    takeJudged: () => judged.splice(0),
  };
}

export async function findingsIn(files, names, options) {
  return (await sandbox(files)).findings(names, options);
}
