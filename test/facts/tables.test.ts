import { readdirSync, readFileSync } from "node:fs";
import { expect, it } from "vitest";

const manual = readFileSync("docs/facts.md", "utf8").replace(/ +/g, " ");

const files = readdirSync("server/facts/tables");
const read = (file) => JSON.parse(readFileSync(`server/facts/tables/${file}`, "utf8"));
const isPlan = (file) => file.startsWith("plan-");

it.each(files.filter(isPlan))("%s is as recent as its module's table", (file) => {
  expect(read(file).sources).toEqual(read(file.replace("plan-", "module-")).sources);
});

it.each(files.filter((file) => !isPlan(file)))("the manual says how recent %s is", (file) => {
  const { sources, releases } = read(file);
  const [{ repository, date }] = sources;
  expect(manual).toContain(
    `| \`${file.replace(".json", "")}\` | \`${repository}\` | ${releases[0]} | ${releases.at(-1)} | ${date} |`,
  );
});
