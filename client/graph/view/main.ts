import { LEGEND, type Note } from "../../../server/features/graph/diagram";
import type { FromPage, Picture, Source, ToPage } from "../messages";
import { draw, markLines } from "./canvas";
import { element } from "./dom";

declare function acquireVsCodeApi(): { postMessage(message: FromPage): void };

/** Below this, text is hard to read, and the graph scrolls instead. */
const LEAST_SCALE = 0.6;

const editor = acquireVsCodeApi();
const reveal = (at: Source): void => editor.postMessage({ kind: "reveal", at });

const choice = element("select", "");
const heading = element("h1", "");
const fit = element("input", "");
const notice = element("p", "notice");
const frame = element("div", "frame");
const notes = element("ol", "notes");
const content = element("main", "", frame, element("p", "legend", LEGEND), notes);

let pictures: readonly Picture[] = [];
let shown = "";
let width = 0;

function receive(message: ToPage): void {
  notice.textContent = message.kind === "notice" ? message.text : "";
  // A half-typed block can hide the cluster. The last picture stays, dimmed, so that the page does not jump.
  content.classList.toggle("stale", message.kind === "notice");
  if (message.kind === "notice") return;
  const chosen = pictures[choice.selectedIndex]?.heading;
  pictures = message.pictures;
  choice.replaceChildren(
    ...pictures.map((picture) => new Option(picture.heading, undefined, false, picture.heading === chosen)),
  );
  choice.hidden = pictures.length < 2;
  heading.hidden = !choice.hidden;
  show();
}

function show(): void {
  const picture = pictures[choice.selectedIndex];
  if (!picture || JSON.stringify(picture) === shown) return;
  shown = JSON.stringify(picture);
  const focused = document.activeElement instanceof HTMLElement ? document.activeElement.dataset.key : undefined;
  heading.textContent = picture.heading;
  content.hidden = false;

  // The old drawing goes last, so that the scroll position survives.
  const [old, canvas] = [frame.firstElementChild, element("div", "canvas")];
  frame.append(canvas);
  ({ width } = draw(canvas, picture.diagram, reveal));
  old?.remove();
  scale();
  notes.replaceChildren(...picture.diagram.notes.map(noteItem));
  const buttons = [...content.querySelectorAll("button")];
  if (focused && document.hasFocus()) buttons.find(({ dataset }) => dataset.key === focused)?.focus();
}

function scale(): void {
  const factor = fit.checked ? Math.max(LEAST_SCALE, Math.min(1, frame.clientWidth / width)) : 1;
  frame.querySelector<HTMLElement>(".canvas")?.style.setProperty("zoom", `${factor}`);
}

function noteItem(note: Note<Source>): HTMLElement {
  const { rule, severity, message, at } = note;
  const button = element(
    "button",
    "note",
    ...markLines([note]),
    " ",
    element("span", "severity", `${severity}:`),
    " ",
    message,
  );
  button.dataset.key = `${rule} ${message}`;
  button.addEventListener("click", () => reveal(at));
  return element("li", "", button);
}

Object.assign(fit, { type: "checkbox", checked: true });
Object.assign(choice, { hidden: true, ariaLabel: "Cluster" });
content.hidden = true;
notice.role = "status";
document.body.append(
  element("header", "", heading, choice, element("label", "", fit, "Fit to width")),
  notice,
  content,
);

choice.addEventListener("change", show);
fit.addEventListener("change", scale);
window.addEventListener("resize", scale);
window.addEventListener("message", ({ data }: MessageEvent<ToPage>) => receive(data));
editor.postMessage({ kind: "ready" });
