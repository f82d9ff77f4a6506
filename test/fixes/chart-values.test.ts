import { describe, expect, it } from "vitest";
import { applyChanges, layOut } from "../../server/edit/layout";
import { removeChartValue, renameChartKey, setChartValue } from "../../server/fixes/installs/values";
import { raw } from "../../server/fixes/write";
import { installsIn, plain, release } from "../model/installs/support";
import { textsOf, WORKSPACE } from "../support/fixture";

/** The files after a change to the first install, as one text, and its values then. */
function after(fixture, change) {
  const patch = change(installsIn(fixture)[0]);
  if (!patch) return undefined;
  const changes = layOut(patch);
  const entries = Object.entries(textsOf(fixture)).map(([name, text]) => [
    name,
    applyChanges(
      text,
      changes.filter(({ file }) => file.path === `${WORKSPACE}/${name}`),
    ),
  ]);
  const texts = Object.fromEntries(entries);
  return { text: Object.values(texts).join(""), values: plain(installsIn(texts)[0].values.value) };
}

const BLOCK = 'set {\nname = "a"\nvalue = "1"\n}';
const LIST = 'set = [{ name = "a", value = "1" }]';
const FILE = `${release('values = [file("v.yaml")]')}\n  #- v.yaml\n  a: 1\n`;
const HELM_2 = '\n  terraform {\n  required_providers { helm = { version = "~> 2.0" } }\n  }';
const inModule = (source, version, body) => `module "m" {\nsource = "${source}"\nversion = "${version}"\n${body}\n}\n`;

describe("setChartValue", () => {
  it.each([
    ["set blocks", release(BLOCK), /set \{\s+name += "k\.x\\\\\.y"\s+value = "p\\\\,q"/],
    ["a set list", release(LIST), /name += "k\.x\\\\\.y"/],
    ["a file", FILE, /\nk:\n {2}x\.y: "?p,q/],
    ["a heredoc", release("values = [<<-EOT\n      a: 1\n    EOT\n    ]"), /\n {4}k:\n/],
    ["yamlencode", release("values = [yamlencode({ a = 1 })]"), /"x\.y" = "p,q"/],
    ["nothing", release(""), /set += \[/],
    ["nothing, with provider 2", release("") + HELM_2, /set \{/],
    ["an add-on", 'resource "aws_eks_addon" "a" {\n  addon_name = "coredns"\n}\n', /configuration_values = jsonencode/],
    ["lablabs", inModule("lablabs/eks-external-dns/aws", "3.0.0", ""), /settings += \{/],
    ["blueprints", inModule("aws-ia/eks-blueprints-addons/aws", "1.16.0", "enable_vpa = true"), /vpa += \{\s+set = \[/],
    [
      "an Application",
      "#- k8s/a.yaml\napiVersion: argoproj.io/v1\nkind: Application\nspec:\n  source:\n    chart: shop\n",
      /helm:\n +valuesObject:/,
    ],
  ])("adds a value to %s", (_, fixture, form) => {
    const { text, values } = after(fixture, (install) => setChartValue(install, ["k", "x.y"], "p,q"));
    expect(values.k).toEqual({ "x.y": "p,q" });
    expect(text).toMatch(form);
  });

  it.each([release(BLOCK), release(LIST), FILE])("replaces a value where it is written", (fixture) => {
    const { text, values } = after(fixture, (install) => setChartValue(install, ["a"], 2));
    expect(values).toEqual({ a: 2 });
    expect(text).toBe(Object.values(textsOf(fixture)).join("").replace("1", "2"));
  });

  it("writes a reference as a set, since a plain file cannot hold one", () => {
    expect(after(FILE, (install) => setChartValue(install, ["a"], raw("aws_vpc.main.id"))).text).toMatch(
      /value = aws_vpc\.main\.id/,
    );
  });

  it("writes a structure as one set for each scalar", () => {
    const { values } = after(release(LIST), (install) =>
      setChartValue(install, ["k"], { on: true, names: ["x", "y"] }),
    );
    expect(values.k).toEqual({ on: true, names: ["x", "y"] });
  });

  it("adds nothing to a block that installs other charts too", () => {
    const fixture = release('for_each = toset(["shop", "cart"])', "${each.key}");
    expect(after(fixture, (install) => setChartValue(install, ["k"], "v"))).toBeUndefined();
  });

  it("keeps a string of digits a string", () => {
    expect(after(release(LIST), (install) => setChartValue(install, ["k"], "443")).values.k).toBe("443");
  });
});

describe("renameChartKey", () => {
  it.each([release(BLOCK), release(LIST), FILE])("renames the key where it is written", (fixture) => {
    expect(after(fixture, (install) => renameChartKey(install, install.values.get("a"), "b.c")).values).toEqual({
      "b.c": 1,
    });
  });

  it("leaves a segment that comes from a shared value", () => {
    const fixture = `${release('set = [{ name = "${local.key}.b", value = 1 }]')}\n  locals { key = "a" }`;
    expect(after(fixture, (install) => renameChartKey(install, install.values.get("a"), "c"))).toBeUndefined();
  });
});

describe("removeChartValue", () => {
  it("removes the value from every layer", () => {
    const fixture = release(`values = [yamlencode({ a = 0, b = 2 })]\n${BLOCK}`);
    expect(after(fixture, (install) => removeChartValue(install, ["a"])).values).toEqual({ b: 2 });
  });
});
