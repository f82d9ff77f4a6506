import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { afterAll, afterEach, beforeAll, expect, test, vi } from "vitest";
import { startCodeServer } from "./support/code-server";
import { createSandbox } from "./support/sandbox";

// One editor serves the whole file, in Restricted Mode, and each fix builds on those before it.
const sandbox = createSandbox({
  "security.workspace.trust.enabled": true,
  "security.workspace.trust.startupPrompt": "never",
  "security.workspace.trust.banner": "never",
  "editor.minimap.enabled": false,
  "editor.stickyScroll.enabled": false,
  "workbench.colorTheme": "Default Dark Modern",
});
const vsix = join(sandbox.root, "eks-preflight.vsix");
let editor;
let page;

const SQUIGGLE = ".editor-instance :is(.squiggly-error, .squiggly-warning)";
const NO_SUBNET = "unable to resolve at least one subnet (0 match VPC and tags: [kubernetes.io/role/elb])";
const FOCUSED_PICK = ".quick-input-list .monaco-list-row.focused";
const MENU_ROW = ".action-widget .monaco-list-row.action";
const screenshot = (name) => page.screenshot({ path: `out/screenshots/${name}.png` });
const saved = (name) => readFileSync(join(sandbox.project, name), "utf8");
const problems = (rule) => page.locator(".markers-panel .monaco-list-row", { hasText: rule });

/** Opens a file by its name, or with the prefix `>` runs a command. */
async function choose(prefix, text) {
  await page.keyboard.press("Control+P");
  await page.locator(".quick-input-box input").fill(prefix + text);
  await page.locator(FOCUSED_PICK, { hasText: text.split("/").at(-1) }).waitFor();
  await page.keyboard.press("Enter");
}

async function pick(prefix, text) {
  await choose(prefix, text);
  await page.locator(".quick-input-widget").waitFor({ state: "hidden" });
}

async function openFile(name) {
  await pick("", name);
  await page.locator(`.editor-instance .monaco-editor[data-uri$="${name}"] .view-line`).first().waitFor();
  if (name.endsWith(".tf"))
    await page.locator('[id="status.editor.mode"]', { hasText: "HCL (EKS Preflight)" }).waitFor();
}

/** For a gesture that is lost when it comes before the editor is ready. */
function retry(expected, gesture) {
  const attempt = async () => {
    await gesture();
    await expected.first().waitFor({ timeout: 10_000 });
  };
  return vi.waitFor(attempt, { timeout: 120_000 });
}

/** A locator's own `hover` scrolls the line away. */
function hoverOver(locator, text) {
  return retry(page.locator(".monaco-hover:not(.hidden)", { hasText: text }), async () => {
    const { x, y, height } = await locator.first().boundingBox();
    await page.mouse.move(0, 0);
    await page.mouse.move(x + 8, y + height / 2, { steps: 3 });
  });
}

/** Goes to the rule's finding from the Problems panel, and opens the lightbulb's menu. */
async function openLightbulb(rule) {
  await problems(rule)
    .first()
    .locator(".marker-line")
    .first()
    .dblclick({ position: { x: 20, y: 8 } });
  await page.locator(".editor-instance .monaco-editor.focused").waitFor();
  // The editor asks for the lightbulb again only when the cursor moves.
  await page.keyboard.press("ArrowLeft");
  await page.locator(":is(.lightBulbWidget, .glyph-margin-widgets [class*=lightbulb]):visible").first().waitFor();
  await page.keyboard.press("Control+.");
  await page.locator(MENU_ROW, { hasText: `Explain ${rule}` }).waitFor();
}

/** A click on a row of the menu is blocked by an overlay, so the keys choose it. */
async function fix(rule, title, picture) {
  // Only the rows that fit the panel are in the page.
  await page
    .getByPlaceholder(/^Filter/)
    .first()
    .fill(rule);
  await problems(rule).first().waitFor();
  await openLightbulb(rule);
  const before = await problems(rule).count();
  await expect
    .poll(async () => {
      await page.keyboard.press("ArrowDown");
      return page.locator(`${MENU_ROW}.focused`).innerText();
    })
    .toMatch(title);
  await screenshot(picture);
  await page.keyboard.press("Enter");
  await expect.poll(() => problems(rule).count()).toBeLessThan(before);
}

async function expectSaved(name, pattern) {
  // A file that a fix changed in the background gets its tab a moment later, and only tabs are saved.
  await page.locator(".tab.dirty", { hasText: basename(name) }).waitFor();
  await pick(">", "File: Save All Files");
  await expect.poll(() => saved(name)).toMatch(pattern);
}

beforeAll(async () => {
  execFileSync(process.execPath, ["scripts/vsix.mjs", vsix]);
  writeFileSync(join(sandbox.project, "controller.log"), NO_SUBNET);
  editor = await startCodeServer(sandbox, { vsix });
  page = editor.page;
  await editor.open({ folder: sandbox.project }, [["openFile", join(sandbox.project, "staging/dns.tf")]]);
});

afterEach(async ({ task }) => {
  if (task.result.state === "fail") await screenshot(`failed ${task.name}`);
});

afterAll(async () => {
  await editor?.stop();
  sandbox.remove();
});

test("the package holds the icon, the rule pages and the licence notices", () => {
  // A zip file lists its names uncompressed.
  const bytes = readFileSync(vsix, "latin1");
  for (const name of ["media/icon.png", "docs/rules/webhook-port-blocked.md", "dist/THIRD-PARTY-NOTICES.txt"]) {
    expect(bytes.includes(`extension/${name}`), name).toBe(true);
  }
});

test("a squiggle and the status item appear in Restricted Mode", async () => {
  await page.locator(SQUIGGLE).first().waitFor({ state: "attached" });
  await expect.poll(() => page.locator(".statusbar").innerText()).toMatch(/Restricted Mode.*EKS \d/s);
  await hoverOver(page.locator(SQUIGGLE), "external-dns-bitnami-image");
  await screenshot("squiggle");
  await page.keyboard.press("Escape");
});

test("the lightbulb offers the fixes, then the suppression, then the page", async () => {
  await pick(">", "View: Focus Problems");
  await openLightbulb("external-dns-bitnami-image");
  // This is the README's picture, docs/images/quick-fix.png.
  await screenshot("quick-fix");
  const titles = await page.locator(MENU_ROW).allInnerTexts();
  expect(titles.join("\n")).toMatch(/1\.2\.1.*add-on.*Suppress.*Explain/s);
  await page.keyboard.press("Escape");
});

test.for(["copied", "selected"])("a %s error leads to its cause, with the fix on offer", async (way) => {
  await page.evaluate((text) => navigator.clipboard.writeText(text), way === "copied" ? NO_SUBNET : "Something else.");
  await openFile("controller.log");
  if (way === "selected") await page.keyboard.press("Control+A");
  await choose(">", "Diagnose the Selected or Copied Error");
  await page.locator(FOCUSED_PICK, { hasText: "subnet-missing-elb-tag" }).waitFor();
  await screenshot("diagnose");
  await page.keyboard.press("Enter");
  await page.locator(MENU_ROW, { hasText: "kubernetes.io/role/elb" }).waitFor();
  expect(await page.locator(".tab.active").innerText()).toContain("network.tf");
  await page.keyboard.press("Escape");
});

test("the lightbulb bumps the module", async () => {
  await fix("external-dns-bitnami-image", /1\.2\.1/, "bump");
  await expectSaved("staging/dns.tf", /version\s+= "1\.2\.1"[^]*irsa_assume_role_arns\s+= \[\]/);
  await page.keyboard.press("Control+Z");
  await problems("external-dns-bitnami-image").waitFor();
});

test("the lightbulb switches to the add-on", async () => {
  await fix("external-dns-bitnami-image", /add-on/, "add-on");
  await expectSaved("staging/cluster.tf", /external-dns"?\s+= \{/);
  expect(saved("staging/dns.tf")).not.toContain("lablabs");
});

test("the lightbulb adds the 443 rule", async () => {
  await fix("private-endpoint-unreachable", /443/, "443");
  await expectSaved("staging/cluster.tf", /from_port\s+= 443\b[^]*module\.network\.vpc_cidr_block/);
});

test("the lightbulb adds the 9443 rule", async () => {
  await fix("webhook-port-blocked", /9443/, "9443");
  await expectSaved("staging/cluster.tf", /from_port\s+= 9443\b[^]*source_cluster_security_group\s+= true/);
});

test("the lightbulb tags the subnets", async () => {
  await fix("subnet-missing-elb-tag", /role\/elb/, "tags");
  await expectSaved("staging/network.tf", /"kubernetes\.io\/role\/elb"\s+= "1"/);
});

test("a .tf file is coloured, and an argument has its reference hover", async () => {
  await openFile("staging/cluster.tf");
  await page.keyboard.press("Control+Home");
  const tokens = page.locator(".editor-instance .view-line span[class^=mtk]:not([class*=bracket])");
  const colours = () => tokens.evaluateAll((spans) => new Set(spans.map((span) => span.classList[0])).size);
  await expect.poll(colours).toBeGreaterThan(3);
  await hoverOver(tokens.filter({ hasText: "cluster_endpoint_public_access" }), "argument of the EKS module");
  await screenshot("hover");
});

test("a snippet is inserted", async () => {
  await openFile("production/main.tf");
  await page.keyboard.press("Control+End");
  await page.keyboard.type("eks-vpc");
  await retry(
    page.locator(".suggest-widget.visible .monaco-list-row.focused", { hasText: /eks-vpc(?!-)/ }),
    async () => {
      await page.keyboard.press("Escape");
      await page.keyboard.press("Control+Space");
    },
  );
  await page.keyboard.press("Enter");
  await expectSaved("production/main.tf", /^module "vpc" \{[^]*"kubernetes\.io\/role\/elb"\s+= "1"/m);
  await screenshot("snippet");
});
