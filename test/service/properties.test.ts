import fc from "fast-check";
import { expect, test } from "vitest";
import { decodeText, encodeText, losslessEncodingOf } from "../../server/host/encoding";
import { runsOf } from "../support/depth";
import { BAD, call, CLUSTER, MANIFEST, MODULE, ROOT } from "./probes";
import { findingsIn, sandbox } from "./sandbox";

const SEEDED = { seed: 4, numRuns: runsOf(30) };
const ENCODINGS = ["utf-8", "utf-8-bom", "utf-16le", "utf-16be"];

const pieces = fc.subarray([
  "# 한국어 주석 🙂\n",
  ROOT,
  CLUSTER.replace(ROOT, ""),
  MODULE,
  '# eks-preflight: ignore bad-value\nresource "probe" "quiet" {\n  here = "bad"\n}\n',
  BAD.replace('"a"', '"b"'),
  call("b", "../b"),
  call("c", "../c", "good"),
  'resource "probe" "reader" {\n  text = file("../k8s/x.yaml")\n}\n',
  'resource "probe" "claimant" {\n  claim = "x"\n}\n',
]);
const terraform = pieces.map((chosen) => chosen.join(""));
const yaml = fc.constantFrom(MANIFEST, "a: 1\n", `# eks-preflight: ignore bad-yaml\n${MANIFEST}`);
const TEXTS = {
  "a/main.tf": terraform,
  "b/main.tf": terraform,
  "c/main.tf": terraform,
  "a/dev.tfvars": fc.constantFrom('input = "bad"\n', 'input = "good"\n'),
  "a/y.yaml": yaml,
  "k8s/x.yaml": yaml,
};
const workspaces = fc.record(TEXTS);
const names = Object.keys(TEXTS);

test("findings do not depend on line ends, the encoding, or the order in which files are made and named", async () => {
  const order = fc.shuffledSubarray(names, { minLength: names.length });
  const property = fc.asyncProperty(
    workspaces,
    order,
    fc.constantFrom(...ENCODINGS),
    async (files, shuffled, encoding) => {
      const varied = shuffled.map((name) => [name, encodeText(files[name].replaceAll("\n", "\r\n"), encoding)]);
      expect(await findingsIn(Object.fromEntries(varied), shuffled)).toEqual(await findingsIn(files));
    },
  );
  await fc.assert(property, SEEDED);
});

test("a file gets the same findings alone as in a check of everything", async () => {
  const property = fc.asyncProperty(workspaces, fc.constantFrom(...names), async (files, name) => {
    const own = (findings) => findings.filter((finding) => finding.startsWith(`${name}:`));
    expect(own(await findingsIn(files, [name]))).toEqual(own(await findingsIn(files)));
  });
  await fc.assert(property, { ...SEEDED, numRuns: runsOf(60) });
});

test("after any edits the service agrees with a fresh one", async () => {
  const edit = fc.constantFrom(...names).chain((name) => fc.tuple(fc.constant(name), TEXTS[name]));
  const property = fc.asyncProperty(
    workspaces,
    fc.array(edit, { minLength: 1, maxLength: 6 }),
    async (files, edits) => {
      const box = await sandbox(files);
      for (const [name, text] of edits) {
        await box.check([name]);
        box.service.setBuffer(box.path(name), text);
        box.write(name, text);
        expect(await box.findings()).toEqual(await box.freshFindings());
      }
    },
  );
  await fc.assert(property, SEEDED);
});

test("any text is read back, and is written again in the encoding that it came in", () => {
  const texts = fc.string({ unit: "grapheme", minLength: 1 });
  const property = fc.property(texts, fc.constantFrom(...ENCODINGS), (text, encoding) => {
    const bytes = encodeText(text, encoding);
    expect([decodeText(bytes), losslessEncodingOf(bytes)]).toEqual([text, encoding]);
  });
  fc.assert(property, { ...SEEDED, numRuns: runsOf(300) });
});
