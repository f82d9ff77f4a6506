import { readdirSync, readFileSync } from "node:fs";
import { expect, it } from "vitest";

const manual = readFileSync("docs/facts.md", "utf8").replace(/ +/g, " ");

it.each(readdirSync("server/facts/tables"))("the manual says how recent %s is", (file) => {
  const { sources, releases } = JSON.parse(readFileSync(`server/facts/tables/${file}`, "utf8"));
  const [{ repository, date }] = sources;
  expect(manual).toContain(
    `| \`${file.replace(".json", "")}\` | \`${repository}\` | ${releases[0]} | ${releases.at(-1)} | ${date} |`,
  );
});
