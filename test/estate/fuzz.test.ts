import fc from "fast-check";
import { expect, test } from "vitest";
import { createService } from "../../server/service/service";
import { ESTATE } from "../model/gitops/helmfile-estate";
import { OVERLAYS } from "../model/gitops/kustomize-fixtures";
import { runsOf } from "../support/depth";
import { memoryHost, textsOf, WORKSPACE } from "../support/fixture";
import { TREES } from "../terragrunt/trees";

const RUNS = { seed: 7, numRuns: Number(process.env.FUZZ_RUNS ?? runsOf(40)), endOnFailure: true };

/** Values of every type, and paths that lead back, out or nowhere. */
const WORDS = ['""', "null", "true", "-1", "1e30", "[]", "{}", "[[]]", '"."', '".."', '"../../../.."', '"/"', '"/a/-"'];
const MARKS = ["", "{", "}", "[", '"', "${", "{{", "\n", "- ", ": ", "*a", "__proto__", "한"];

const WORD = /"[^"\n]*"|[\w$./-]+/g;

/** One word of one file becomes another, of this list or of that file. */
function damage(texts, [fileIndex, wordIndex, replacement]) {
  const names = Object.keys(texts);
  const name = names[fileIndex % names.length];
  const words = [...texts[name].matchAll(WORD)];
  if (words.length === 0) return texts;
  const { index, 0: word } = words[wordIndex % words.length];
  const other = typeof replacement === "number" ? words[replacement % words.length][0] : replacement;
  return { ...texts, [name]: texts[name].slice(0, index) + other + texts[name].slice(index + word.length) };
}

const anyIndex = fc.noBias(fc.nat(10_000));
const damages = fc.array(fc.tuple(anyIndex, anyIndex, fc.oneof(anyIndex, fc.constantFrom(...WORDS, ...MARKS))), {
  minLength: 1,
  maxLength: 4,
});

test.each([
  ["Terragrunt tree", Object.values(TREES)],
  ["Kustomize overlay", Object.values(OVERLAYS)],
  ["helmfile", [ESTATE]],
])("a damaged %s breaks nothing, and all that is said of it lies within a file", async (_, fixtures) => {
  const property = fc.asyncProperty(fc.constantFrom(...fixtures), damages, async (fixture, steps) => {
    const crashes = [];
    const host = memoryHost(steps.reduce(damage, textsOf(fixture)), "2026-12-25");
    const service = createService({ folders: [WORKSPACE], host, log: (message) => crashes.push(message) });
    const { findings, unresolved } = await service.check([WORKSPACE], { confirmSyntax: false });

    expect(crashes).toEqual([]);
    const isOutside = ({ at: { file, start, end } }) => !(0 <= start && start <= end && end <= file.text.length);
    expect([...findings, ...unresolved].filter(isOutside)).toEqual([]);
  });
  await fc.assert(property, RUNS);
});
