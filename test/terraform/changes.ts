import { spawnSync } from "node:child_process";
import { TextDocument } from "vscode-languageserver-textdocument";
import { COMMAND, ENVIRONMENT } from "../support/command";
import { filesUnder, inCopy, readText, writeTexts } from "./folders";

// A change is `{ name, texts }`: the new texts by path. All come from the built command, as a user gets them.

const UPGRADES = ["eks", "iam", "helm"];
const MAX_FIX_ROUNDS = 12;

function run(cwd, ...args) {
  const options = { cwd, env: ENVIRONMENT, encoding: "utf8", maxBuffer: Infinity };
  const { status, stdout, stderr } = spawnSync(process.execPath, [COMMAND, ...args], options);
  if (status !== 0 && status !== 1) throw new Error(`${args.join(" ")} exited with ${status} in ${cwd}: ${stderr}`);
  return stdout;
}

function offersIn(folder) {
  const { findings } = JSON.parse(run(folder, "check", "--format", "json"));
  return findings.flatMap((finding) => finding.fixes.map((fix) => ({ ...fix, finding })));
}

function edited(folder, edits) {
  const edit = (path) => {
    const document = TextDocument.create(path, "", 0, readText(folder, path).replace(/^\uFEFF/, ""));
    const own = edits.filter((each) => each.path === path);
    return [path, TextDocument.applyEdits(document, own)];
  };
  return Object.fromEntries([...new Set(edits.map(({ path }) => path))].map(edit));
}

function changeBy(folder, name, write) {
  return inCopy(folder, filesUnder(folder), (copy) => {
    write(copy);
    const changed = filesUnder(copy).filter((path) => readText(copy, path) !== readText(folder, path));
    return { name, texts: Object.fromEntries(changed.map((path) => [path, readText(copy, path)])) };
  });
}

/** Each fix alone, all of them by `--fix --unsafe-fixes`, and each upgrade, as far as they change anything. */
export async function changesIn(folder) {
  const changes = offersIn(folder).map(({ id, edits, finding: { path, range } }) => ({
    name: id,
    place: `${path}:${range.start.line + 1}`,
    texts: edited(folder, edits),
  }));
  const commands = [["check", "--fix", "--unsafe-fixes"], ...UPGRADES.map((what) => ["upgrade", what])];
  for (const args of commands) changes.push(await changeBy(folder, args.join(" "), (copy) => run(copy, ...args)));
  return changes.filter(({ texts }) => Object.keys(texts).length > 0);
}

/** One fix of one rule, applied for as long as it is offered. */
export function settledFix(folder, ruleId, fixId) {
  return changeBy(folder, fixId, (copy) => {
    for (let round = 0; round < MAX_FIX_ROUNDS; round++) {
      const offer = offersIn(copy).find(({ id, finding }) => id === fixId && finding.rule === ruleId);
      if (!offer) return;
      writeTexts(copy, edited(copy, offer.edits));
    }
    throw new Error(`${fixId} is offered for ever`);
  });
}
