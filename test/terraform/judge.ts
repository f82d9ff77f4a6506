import { createHash } from "node:crypto";
import { join } from "node:path";
import { inCopy, readText, writeTexts } from "./folders";
import { plan, showErrors } from "./plan";

const STAGES = ["init", "validate", "plan"];
const outcomes = new Map();

/** Plans a copy of a root with `texts` written over it. Equal files are planned once. */
function planWith(folder, root, texts) {
  const files = root.files();
  const paths = [...new Set([...files, ...Object.keys(texts).filter(root.reads)])].sort();
  const contents = paths.map((path) => [path, texts[path] ?? readText(folder, path)]);
  const key = createHash("sha256")
    .update(JSON.stringify([root.name, contents]))
    .digest("hex");
  const run = (copy) => {
    writeTexts(copy, texts);
    return plan(join(copy, root.directory), root.varFiles);
  };
  if (!outcomes.has(key)) outcomes.set(key, inCopy(folder, files, run));
  return outcomes.get(key);
}

/** The details of a plan's errors hold the mocks' random values, and the order of a cycle's members varies. */
function kindOf(stage, { summary, detail }) {
  return `${summary.split(":")[0]} ${stage === "plan" ? "" : detail.replace(/\d+/g, "")}`;
}

/**
 * Gives `{ verdict, why }` for a root after a change. It is `valid` if it plans, and `skipped` if a module or provider
 * cannot be had. Otherwise it is `wrong`, except that with `mayFailBefore` it is `not judged` when it brings no new kind
 * of error to a root that failed already, or cures a stage and so uncovers the errors of the next.
 */
export async function judge({ folder, root, texts, mayFailBefore = false }) {
  const after = await planWith(folder, root, texts);
  if (after.skipped) return { verdict: "skipped", why: after.skipped };
  if (after.errors.length === 0) return { verdict: "valid", why: "" };
  const wrong = (errors) => ({ verdict: "wrong", why: `${after.stage} fails:\n${showErrors(errors)}` });
  if (!mayFailBefore) return wrong(after.errors);

  const before = await planWith(folder, root, {});
  const notJudged = (why) => ({ verdict: "not judged", why: `${why}: ${after.errors[0].summary.slice(0, 80)}` });
  if (before.skipped) return notJudged(`it cannot be planned before (${before.skipped}), and fails after`);
  if (STAGES.indexOf(after.stage) > STAGES.indexOf(before.stage)) {
    return notJudged(`it gets past ${before.stage} now, and fails in ${after.stage}`);
  }
  const known = before.errors.map((error) => kindOf(before.stage, error));
  const brought = after.errors.filter((error) => !known.includes(kindOf(after.stage, error)));
  return brought.length > 0 ? wrong(brought) : notJudged(`${after.stage} fails as it did before`);
}
