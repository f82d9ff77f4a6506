import { describe, expect, test } from "vitest";
import { textOf } from "../../server/syntax/source";
import { evaluated, plain, valueOf } from "./expression/support";

const FIXTURE = {
  "main.tf": `variable "open" {}`,
  "k8s/values.yaml": "replicas: 2\nname: dns\n",
  "k8s/role.tftpl": "role: ${arn}\n%{ for zone in zones ~}\n- ${zone}\n%{ endfor ~}\n",
  "k8s/deep/peek.tftpl": "${var.open}!",
};

describe("functions keep what they soundly can of unknown arguments", () => {
  test.each([
    [`concat(["a"], var.open)`, ["a", "…"]],
    [`concat(tolist([var.open, { a = "b" }]), tolist(["c"]))`, ["?", { a: "b" }, "c"]],
    [`flatten([["a", ["b"]], var.open])`, ["a", "b", "…"]],
    [`compact(["", "a", var.open, "b\${var.open}"])`, ["a", "b?", "…"]],
    [`distinct(["a", "a", var.open])`, ["a", "?", "…"]],
    [`[contains(["a", var.open], "a"), contains(["a", var.open], "b")]`, [true, "?"]],
    [`[coalesce("", "a", var.open), coalesce(var.open, "a")]`, ["a", "?"]],
    [`[lookup({ a = 1 }, "b", 2), lookup(merge(var.open, {}), "b", 2)]`, [2, "?"]],
    [`format("%s:%d/%s", "a", 1, var.open)`, "a:1/?"],
    [`join(":", ["a", var.open])`, "a:?"],
    [`trimspace(" a \${var.open}b\\n")`, "a ?b"],
    [`trimspace("\${var.open} b")`, "?"],
    [`[trimprefix("https://\${var.open}/id", "https://"), trimprefix("h\${var.open}/id", "https://")]`, ["?/id", "?"]],
    [`[replace("a_\${var.open}", "_", "-"), replace("ab\${var.open}", "bc", "")]`, ["a-?", "?"]],
    [`replace("id: ID", "ID", var.open)`, "id: ?"],
    [`indent(2, "a\\n\${var.open}")`, "a\n  ?"],
    [`upper("a-\${var.open}")`, "A-?"],
    [`jsondecode(jsonencode({ a = var.open, b = 1 }))`, { a: "?", b: 1 }],
    [`yamldecode(chomp(yamlencode({ a = 1 })))`, { a: 1 }],
  ])("%s", (text, expected) => expect(plain(valueOf(text, FIXTURE))).toEqual(expected));
});

test.each([
  [`csvdecode("name,size\\r\\n\\"a,b\\",2\\r\\n")`, [{ name: "a,b", size: "2" }]],
  [`templatestring(local.inline, { a = "x", b = var.open })`, "x-?"],
  [`templatestring(local.read, { arn = "r", zones = ["a"] })`, "role: r\n- a\n"],
  [`convert([1, "a"], list(string))`, ["1", "a"]],
  [`[log(8, 2), ceil(log(5, 2)), log(1000, 10)]`, [3, 3, "?"]],
  [`[issensitive("a"), issensitive(sensitive("a"))]`, [false, "?"]],
  [`textdecodebase64(textencodebase64("한", "UTF-16LE"), "UTF-16LE")`, "한"],
  [`yamldecode("a: &a { k: 1, j: 1 }\\nb:\\n  <<: *a\\n  k: 2").b`, { j: 1, k: 2 }],
  [`yamldecode("on: push\\nrun: test !ok\\nsize: 2").size`, 2],
])("%s", (text, expected) => {
  const locals = 'locals {\n  inline = "$${a}-$${b}"\n  read = file("k8s/role.tftpl")\n}\n';
  expect(plain(valueOf(text, { ...FIXTURE, "locals.tf": locals }))).toEqual(expected);
});

test.each(["a: &a { k: 1 }\\nb:\\n  <<: [*a]", "a: !Ref b", "a: 1\\n---\\nb: 2", "a: ["])(
  "yamldecode() of %s is unknown and noted",
  (yaml) => {
    const { value, notes } = evaluated(`yamldecode("${yaml}")`);
    expect([value.kind, notes.length]).toEqual(["unknown", 1]);
  },
);

describe("files", () => {
  test.each([
    [`yamldecode(file("\${path.module}/k8s/values.yaml"))`, { replicas: 2, name: "dns" }],
    [`templatefile("k8s/role.tftpl", { arn = var.open, zones = ["a", "b"] })`, "role: ?\n- a\n- b\n"],
    [`try(templatefile("k8s/deep/peek.tftpl", {}), "sealed")`, "sealed"],
    [`[fileexists("k8s/values.yaml"), fileexists("none"), fileexists("../outside")]`, [true, false, "?"]],
    [`fileset(path.module, "k8s/*.tftpl")`, ["k8s/role.tftpl"]],
    [`fileset("k8s", "**/*.{tftpl,none}")`, ["deep/peek.tftpl", "role.tftpl"]],
    [`base64decode(filebase64("k8s/values.yaml"))`, FIXTURE["k8s/values.yaml"]],
  ])("%s", (text, expected) => expect(plain(valueOf(text, FIXTURE))).toEqual(expected));

  test("a read is recorded, and trimmed text can be traced to the file", () => {
    const { value, root } = evaluated(`trimprefix(chomp(file("k8s/values.yaml")), "replicas")`, FIXTURE);
    expect(value.pieces.map(({ source }) => textOf(source))).toEqual([": 2\nname: dns"]);
    expect(root.fileReads.map(({ at }) => textOf(at))).toEqual([`file("k8s/values.yaml")`]);
  });

  test.each([
    ["none", "does not exist"],
    ["../../etc/hosts", "lies outside the workspace"],
  ])("an unreadable path (%s) is unknown and noted, and no error for try", (path, why) => {
    const { value, notes } = evaluated(`try(file("${path}"), "fallback")`, FIXTURE);
    expect([value.kind, notes]).toEqual(["unknown", [`The path given to file() ${why}.`]]);
  });
});

test("a sensitive value is unknown, and its place is recorded", () => {
  const { value, root } = evaluated(`upper(sensitive("hunter2"))`);
  expect(value.kind).toBe("unknown");
  expect(root.secrets.map(textOf)).toContain(`"hunter2"`);
});

test("a function that is not evaluated is unknown and noted", () => {
  const { value, notes } = evaluated(`try(provider::aws::arn_parse("a"), 1)`);
  expect([value.kind, notes]).toEqual(["unknown", ["The function provider::aws::arn_parse() is not evaluated."]]);
});
