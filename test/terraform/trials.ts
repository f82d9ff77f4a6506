import { readdirSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import { diffLines } from "diff";
import { RULES } from "../../server/rules";
import { ALL_TOGETHER } from "../snippets/projects";
import { textsOf } from "../support/fixture";
import { changesIn, settledFix } from "./changes";
import { JOBS } from "./jobs.mjs";
import { newFolder, readText, writeTexts } from "./folders";
import { rootsOf } from "./roots";
import { completionOf } from "./sketch";

// A trial is `{ name, folder, root, texts }`: one root that must plan once the texts are written over its folder.
// One that there is no way to plan is `{ name, result }`.

const WORKSPACES = join(import.meta.dirname, "workspaces");

const NO_LONGER_OFFERED = { verdict: "wrong", why: "It is no longer offered." };
const NOT_OFFERED = { verdict: "skipped", why: "the rule's example does not offer this fix" };
const NO_ROOT = { verdict: "skipped", why: "it is YAML that no Terraform reads" };

const flatMapAtOnce = (items, trialsOf) => Readable.from(items).flatMap(trialsOf, { concurrency: JOBS }).toArray();

const orElse = (trials, name, result) => (trials.length > 0 ? trials : [{ name, result }]);

const asItStands = async (name, folder) =>
  (await rootsOf(folder)).map((root) => ({ name: nameIn(name, root), folder, root, texts: {} }));

const nameIn = (name, root) => (root.name === "." ? name : `${name} (${root.name})`);

function trialsOf(label, folder, roots, { name, place, texts }) {
  const title = `${label} after ${name}${place ? ` at ${place}` : ""}`;
  const readers = roots.filter((root) => Object.keys(texts).some(root.reads));
  return readers.map((root) => ({ name: nameIn(title, root), change: name, folder, root, texts }));
}

async function everyChange(label, folder, isWanted) {
  const changes = await changesIn(folder, isWanted);
  const roots = changes.length > 0 ? await rootsOf(folder) : [];
  return changes.flatMap((change) => trialsOf(label, folder, roots, change));
}

export function exampleTrials() {
  return flatMapAtOnce(RULES, async ({ id, page, fixes }) => {
    const { examples } = page();
    const trials = [];
    const [good, bad] = [examples.good, examples.bad].map((example) => newFolder(textsOf(example)));
    const changes = [];
    for (const fixId of Object.keys(fixes)) changes.push(await settledFix(bad, id, fixId));
    for (const folder of [good, bad]) writeTexts(folder, await completionOf(folder));
    const roots = await rootsOf(bad);
    const [goodName, badName] = [`${id}: the good example`, `${id}: the bad example`];
    trials.push(...orElse(await asItStands(goodName, good), goodName, NO_ROOT));
    for (const change of changes) {
      const why = Object.keys(change.texts).length > 0 ? NO_ROOT : NOT_OFFERED;
      trials.push(...orElse(trialsOf(badName, bad, roots, change), `${badName} after ${change.name}`, why));
    }
    return trials;
  });
}

/** The first lines of a workspace's `main.tf` name what it is there to try, so that none of it can drop out unseen. */
export async function workspaceTrials() {
  const trials = [];
  for (const name of readdirSync(WORKSPACES)) {
    const folder = join(WORKSPACES, name);
    const own = await everyChange(name, folder);
    const promised = [...readText(folder, "main.tf").matchAll(/^# Tries: (.+)/gm)].flatMap(([, list]) =>
      list.split(", "),
    );
    const lacking = promised.filter((wanted) => !own.some(({ change }) => change === wanted));
    trials.push(...own, ...lacking.map((wanted) => ({ name: `${name} after ${wanted}`, result: NO_LONGER_OFFERED })));
  }
  return trials;
}

/** One of the demo's faults stops a plan, so only after all fixes must every root plan. */
export async function demoTrials() {
  const trials = await everyChange("bookshop", "examples/bookshop");
  return trials.map((trial) => ({ ...trial, mayFailBefore: !trial.change.includes("--fix") }));
}

export async function snippetTrials() {
  const trials = [];
  for (const [name, texts] of Object.entries(ALL_TOGETHER)) trials.push(...(await asItStands(name, newFolder(texts))));
  return trials;
}

/** Other people's roots may fail as they stand. A change that a folder repeats word for word is tried once. */
export function folderTrials(folders, only = /^/) {
  return flatMapAtOnce(folders, async (folder) => {
    const trials = new Map();
    for (const trial of await everyChange(folder, folder, (name) => only.test(name))) {
      const key = JSON.stringify([trial.root.varFiles, changedLines(trial)]);
      if (!trials.has(key)) trials.set(key, { ...trial, mayFailBefore: true });
    }
    return [...trials.values()];
  });
}

function changedLines({ folder, root, texts }) {
  return Object.keys(texts)
    .filter(root.reads)
    .flatMap((path) => diffLines(readText(folder, path), texts[path]))
    .flatMap(({ added, removed, value }) => (added || removed ? [value] : []));
}
