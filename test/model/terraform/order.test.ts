import { describe, expect, it } from "vitest";
import { areOrdered, dependsOn } from "../../../server/model/terraform/order";
import { declarationOf, rootOf } from "../../support/fixture";

const FILES = `
  resource "x_a" "first" {}
  resource "x_a" "free" {}
  locals {
    id    = x_a.first.id
    other = x_a.free.id
  }
  resource "x_a" "by_local" { id = local.id }
  resource "x_a" "by_output" { id = module.m.id }
  resource "x_a" "by_module" { depends_on = [module.m] }
  resource "y_a" "by_provider" {}
  provider "y" { host = x_a.first.host }
  resource "x_a" "ping" { id = x_a.pong.id }
  resource "x_a" "pong" { id = x_a.ping.id }
  module "m" {
    source = "./m"
    id     = x_a.first.id
  }
  module "late" {
    source     = "./m"
    depends_on = [x_a.free]
  }
  #- m/main.tf
  variable "id" { default = "" }
  resource "x_a" "reader" { id = var.id }
  resource "x_a" "aside" {}
  output "id" { value = x_a.reader.id }`;

describe("the order of declarations", () => {
  const root = rootOf(FILES);

  it.each([
    ["x_a.by_local", "x_a.first", true],
    ["x_a.by_local", "x_a.free", false],
    ["x_a.first", "x_a.by_local", false],
    ["module.m.x_a.reader", "x_a.first", true],
    ["module.m.x_a.aside", "x_a.first", false],
    ["x_a.by_output", "x_a.first", true],
    ["x_a.by_output", "module.m.x_a.aside", false],
    ["x_a.by_module", "module.m.x_a.aside", true],
    ["x_a.by_module", "module.late.x_a.aside", false],
    ["module.late.x_a.aside", "x_a.free", true],
    ["y_a.by_provider", "x_a.first", true],
    ["x_a.ping", "x_a.first", false],
  ])("%s waits for %s: %s", (later, earlier, expected) => {
    expect(dependsOn(declarationOf(root, later), declarationOf(root, earlier))).toBe(expected);
  });

  it("holds either way round", () => {
    expect(areOrdered(declarationOf(root, "x_a.first"), declarationOf(root, "x_a.by_local"))).toBe(true);
  });

  it("is unknown while a block is broken", () => {
    const broken = rootOf('resource "x_a" "a" { id = local.id }\nresource "x_a" "b" {}\nlocals {\n  id = (\n');
    expect(dependsOn(declarationOf(broken, "x_a.a"), declarationOf(broken, "x_a.b"))).toBeUndefined();
  });
});
