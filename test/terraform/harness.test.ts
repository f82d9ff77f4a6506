import { afterAll, describe, expect, it } from "vitest";
import { textsOf } from "../support/fixture";
import { newFolder, removeFolders } from "./folders";
import { judge } from "./judge";
import { whatIsMissing } from "./missing";
import { rootsOf } from "./roots";
import { summarise } from "./summary";

afterAll(removeFolders);

async function verdictOn(fixture, texts = {}, mayFailBefore = false) {
  const folder = newFolder(textsOf(fixture));
  const [root] = await rootsOf(folder);
  return judge({ folder, root, texts, mayFailBefore });
}

const VALID = { verdict: "valid", why: "" };
const wrong = (words) => ({ verdict: "wrong", why: expect.stringContaining(words) });

const FIRST = 'resource "terraform_data" "first" {}\n';
const countOn = (value) => `resource "terraform_data" "second" {\n count = ${value} == "" ? 0 : 1\n}\n`;
const UNKNOWN_COUNT = FIRST + countOn("terraform_data.first.id");
const CYCLE = `
  resource "terraform_data" "first" { input = terraform_data.second.id }
  resource "terraform_data" "second" { input = terraform_data.first.id }`;

describe.concurrent("with no provider", () => {
  it("accepts a count on a variable that has no value", async () => {
    expect(await verdictOn(`variable "name" {}\n${countOn("var.name")}`)).toEqual(VALID);
  });

  it("fails on an unknown count", async () => {
    expect(await verdictOn(UNKNOWN_COUNT)).toEqual(wrong("Invalid count argument"));
  });

  it("fails on a cycle", async () => {
    expect(await verdictOn(CYCLE)).toEqual(wrong("Cycle"));
  });

  it("plans a root with its tfvars file", async () => {
    const files = { "main.tf": 'variable "size" { type = number }', "prod.tfvars": 'size = "large"' };
    expect(await verdictOn(files)).toEqual(wrong("size"));
  });

  it("skips a root whose module cannot be had", async () => {
    const call = 'module "absent" { source = "git::file:///no/such/repository" }';
    expect(await verdictOn(call)).toMatchObject({ verdict: "skipped", why: expect.stringContaining("remote module") });
  });

  it("does not plan a module that would read a real state", async () => {
    const state = 'data "terraform_remote_state" "other" { backend = "local" }';
    const { verdict } = await verdictOn({ "main.tf": 'module "a" { source = "./a" }', "a/main.tf": state });
    expect(verdict).toBe("skipped");
  });

  it.each([
    ["breaks a root that planned", FIRST, UNKNOWN_COUNT, "wrong"],
    ["brings another kind of error", UNKNOWN_COUNT, CYCLE, "wrong"],
    ["leaves the old error", UNKNOWN_COUNT, `${UNKNOWN_COUNT}locals {}`, "not judged"],
    ["uncovers an error of a later stage", CYCLE, UNKNOWN_COUNT, "not judged"],
    ["cures the root", CYCLE, FIRST, "valid"],
  ])("where a root may fail already, judges a change that %s", async (_, before, after, expected) => {
    expect((await verdictOn(before, { "main.tf": after }, true)).verdict).toBe(expected);
  });
});

describe.concurrent("with a mock of the aws provider", () => {
  const QUEUE = 'resource "aws_sqs_queue" "main" {}\n';
  const withModule = (more) => ({
    "main.tf": `${QUEUE}module "reader" {\n source = "./reader"\n ${more}\n}`,
    "reader/main.tf": `data "aws_partition" "this" {}\n${countOn("data.aws_partition.this.partition")}`,
  });
  const providerCycle = `${QUEUE}provider "aws" { region = aws_sqs_queue.main.id }`;

  it.for([
    ["a data source is read", withModule(""), VALID],
    ["depends_on defers a data source", withModule("depends_on = [aws_sqs_queue.main]"), wrong("Invalid count")],
    ["a computed value is unknown", QUEUE + countOn("aws_sqs_queue.main.arn"), wrong("Invalid count")],
    ["a cycle through the provider shows", providerCycle, wrong("Cycle")],
  ])("%s", async ([, files, expected], { skip }) => {
    const result = await verdictOn(files);
    skip(result.verdict === "skipped", result.why);
    expect(result).toEqual(expected);
  });
});

it.each([
  ["~> 5.95, >= 6.0.0", false],
  ["~> 5.95.0, >= 5.96", false],
  ["5.31.0, >= 5.34.0", false],
  ["~> 5.95, >= 5.96, != 5.97.0", true],
  [">= 4.0.0, 5.31.0", true],
])("with no release for %s, blames the mirror: %s", (constraints, expected) => {
  const summary = "Failed to query available provider packages";
  const detail = `Could not retrieve the list of available versions for provider hashicorp/aws: no available releases match the given constraints ${constraints}\n\nTo see which modules`;
  expect(whatIsMissing({ summary, detail }) !== undefined).toBe(expected);
});

it("tries a change in every root that reads the file, and in no other", async () => {
  const call = 'module "shared" { source = "../shared" }\n';
  const roots = await rootsOf(
    newFolder({
      "a/main.tf": call,
      "a/one.tfvars": "",
      "a/two.tfvars": "",
      "b/main.tf": `${call}locals { values = file("../values.yaml") }`,
      "c/main.tf": "",
      "shared/main.tf": "",
      "values.yaml": "",
    }),
  );
  const readersOf = (path) => roots.filter((root) => root.reads(path)).map(({ name }) => name);
  expect(readersOf("shared/main.tf")).toEqual(["a with one.tfvars", "a with two.tfvars", "b"]);
  expect(readersOf("a/two.tfvars")).toEqual(["a with two.tfvars"]);
  expect(readersOf("values.yaml")).toEqual(["b"]);
});

it("does not take a run of skips for a pass", () => {
  const skipped = { verdict: "skipped", why: "no provider" };
  expect(summarise([skipped, skipped])).toEqual({
    text: "Terraform: 0 valid, 0 wrong, 0 not judged, 2 skipped\n  2 skipped: no provider",
    hasJudged: false,
  });
  expect(summarise([skipped, VALID]).hasJudged).toBe(true);
});
