import { build } from "esbuild";
import { expect, test } from "vitest";

/** Expressions nest, so the files that parse and evaluate them call each other. */
const RECURSIVE = /^server\/(syntax\/hcl\/read-|evaluate\/(expression|functions)\/)/;
const ENTRY_POINTS = ["server/cli/main.ts", "server/lsp/main.ts", "client/extension.ts", "client/graph/view/main.ts"];

test("no file imports itself through others, outside the recursion over expressions", async () => {
  const { metafile } = await build({
    // As one bundle, since most files are in several.
    stdin: { contents: ENTRY_POINTS.map((path) => `import "./${path}";`).join(""), resolveDir: "." },
    bundle: true,
    packages: "external",
    external: ["*.json"],
    platform: "node",
    outdir: "unused",
    write: false,
    metafile: true,
  });
  const circles = [];
  const done = new Set();
  const visit = (file, path) => {
    if (path.includes(file)) circles.push([...path.slice(path.indexOf(file)), file]);
    if (path.includes(file) || done.has(file)) return;
    for (const each of metafile.inputs[file].imports) if (!each.external) visit(each.path, [...path, file]);
    done.add(file);
  };
  for (const file of Object.keys(metafile.inputs)) visit(file, []);

  expect(circles.length).toBeGreaterThan(0);
  expect(circles.filter((circle) => !circle.every((file) => RECURSIVE.test(file)))).toEqual([]);
});
