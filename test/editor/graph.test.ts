import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { startCodeServer } from "./support/code-server";
import { createSandbox } from "./support/sandbox";

// One editor serves the whole file, and each test builds on those before it.
const sandbox = createSandbox({
  "editor.minimap.enabled": false,
  "editor.autoClosingBrackets": "never",
  "editor.autoClosingQuotes": "never",
  "editor.autoSurround": "never",
  "window.autoDetectColorScheme": true,
});
let editor;
let page;
let view;

const box = (text) => view.locator(".box", { hasText: text });
const source = (name) => page.locator(`.editor-instance .monaco-editor.focused[data-uri$="${name}"]`);
const selection = () => page.locator('[id="status.editor.selection"]').innerText();
const screenshot = (name) => page.screenshot({ path: `out/screenshots/${name}.png` });

async function run(command) {
  await page.keyboard.press("F1");
  await page.locator(".quick-input-box input").fill(`>${command}`);
  await page.locator(".quick-input-list .monaco-list-row.focused", { hasText: command }).waitFor();
  await page.keyboard.press("Enter");
}

beforeAll(async () => {
  const vsix = join(sandbox.root, "eks-preflight.vsix");
  execFileSync(process.execPath, ["scripts/vsix.mjs", vsix]);
  editor = await startCodeServer(sandbox, { vsix });
  page = editor.page;
  view = page.frameLocator("iframe.webview").frameLocator("#active-frame");
  await page.setViewportSize({ width: 1920, height: 900 });
  await editor.open({ folder: sandbox.project }, [["openFile", join(sandbox.project, "staging/dns.tf")]]);
  await page.locator(".editor-instance .squiggly-error").first().waitFor({ state: "attached" });
});

afterEach(async ({ task }) => {
  if (task.result.state === "fail") await screenshot(`failed ${task.name}`);
});

afterAll(async () => {
  await editor?.stop();
  sandbox.remove();
});

test("the graph of the active file's cluster opens, with its findings", async () => {
  await run("Show Wiring Graph");
  await box("bookshop-staging").waitFor();
  await view.locator(".label.broken", { hasText: "webhook-port-blocked" }).waitFor();
  await view.locator(".note", { hasText: "listens for the control plane on port 9443" }).waitFor();
  await screenshot("graph");
});

test("the graph follows the theme", async () => {
  const background = () => view.locator("body").evaluate((body) => globalThis.getComputedStyle(body).backgroundColor);
  expect(await background()).toBe("rgb(255, 255, 255)");
  await page.emulateMedia({ colorScheme: "dark" });
  await expect.poll(background).toMatch(/^rgb\(\d\d?, \d\d?, \d\d?\)$/);
  await screenshot("graph dark");
});

test("a click goes to the source", async () => {
  await box("public_subnets").click();
  await source("staging/network.tf").waitFor();
  await expect.poll(selection).toMatch(/^Ln 9, /);
});

test("so does the keyboard", async () => {
  await box("t3.large").press("Enter");
  await source("staging/cluster.tf").waitFor();
  await expect.poll(selection).toContain("(4 selected)");
});

test("an unsaved edit redraws the graph, and a name stays text", async () => {
  const name = "<img src=x onerror=alert(1)>";
  await page.keyboard.insertText(`"${name}"`);
  await expect.poll(() => box("t3.large").locator(".title").textContent()).toBe(name);
  expect(await view.locator("img").count()).toBe(0);
});

test("the page runs no script but its own", async () => {
  const hasRun = await view.locator("body").evaluate((body) => {
    body.append(Object.assign(body.ownerDocument.createElement("script"), { text: "document.body.id = 'ran'" }));
    return body.id === "ran";
  });
  expect(hasRun).toBe(false);
});

test("high contrast drops the tints", async () => {
  const fillOf = (locator) => locator.evaluate((shape) => globalThis.getComputedStyle(shape).backgroundColor);
  const areAlike = async () => (await fillOf(box("t3.large"))) === (await fillOf(box("public_subnets")));
  expect(await areAlike()).toBe(false);
  const settings = { "workbench.preferredDarkColorTheme": "Default High Contrast" };
  mkdirSync(join(sandbox.project, ".vscode"), { recursive: true });
  writeFileSync(join(sandbox.project, ".vscode/settings.json"), JSON.stringify(settings));
  await expect.poll(areAlike).toBe(true);
  await screenshot("graph high contrast");
});
