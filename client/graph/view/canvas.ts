import {
  type Arrow,
  type Box,
  captionOf,
  type Diagram,
  marksOf,
  type Note,
  type Shape,
  wordsOf,
} from "../../../server/features/graph/diagram";
import type { Source } from "../messages";
import { element, line, svg } from "./dom";
import { layOut, type Point, type Size } from "./layout";

const STATES = ["sound", "unknown", "broken"];

export type Reveal = (at: Source) => void;

/** Draws into an element that is on the page, since boxes must be measured. Gives the size of the drawing. */
export function draw(canvas: HTMLElement, diagram: Diagram<Source>, reveal: Reveal): Size {
  const boxes = diagram.boxes.map((box) => boxButton(box, reveal));
  const labels = diagram.arrows.map((arrow) => arrowButton(arrow, diagram, reveal));
  // The Tab key goes from a box to the arrows that leave it.
  const leaving = (id: string): HTMLElement[] => labels.filter((_, index) => diagram.arrows[index]?.from === id);
  canvas.append(...diagram.boxes.flatMap(({ id }, index) => [boxes[index] ?? [], leaving(id)].flat()));

  const layout = layOut(diagram, boxes.map(sizeOf), labels.map(sizeOf));
  boxes.forEach((box, index) => centre(box, layout.boxes[index]));
  labels.forEach((label, index) => centre(label, layout.arrows[index]?.label));
  const paths = diagram.arrows.map(({ state }, index) =>
    svg("path", { class: `wire ${state}`, d: layout.arrows[index]?.path ?? "", "marker-end": `url(#${state})` }),
  );
  const size = { width: `${layout.width}`, height: `${layout.height}` };
  canvas.prepend(svg("svg", { ...size, "aria-hidden": "true" }, ...STATES.map(arrowhead), ...paths));
  return layout;
}

function boxButton(box: Box<Source>, reveal: Reveal): HTMLElement {
  const lines = [line("caption", captionOf(box)), line("title", box.title), ...box.lines.map((text) => line("", text))];
  const button = shapeButton("box", box, lines, () => reveal(box.at));
  button.dataset.kind = box.kind;
  button.dataset.key = `${box.kind} ${box.title}`;
  return button;
}

/** A click on a broken arrow goes to its finding, where the fix is. */
function arrowButton(arrow: Arrow<Source>, { boxes }: Diagram<Source>, reveal: Reveal): HTMLElement {
  const lines = wordsOf(arrow).map((text) => line("", text));
  const button = shapeButton("label", arrow, lines, () => reveal(arrow.notes[0]?.at ?? arrow.at));
  const [from, to] = [arrow.from, arrow.to].map((id) => boxes.find((box) => box.id === id)?.title ?? "");
  button.dataset.key = `link from ${from ?? ""} to ${to ?? ""}`;
  button.ariaLabel = `${arrow.state} ${button.dataset.key}: ${[...arrow.lines, button.title].join(", ")}`;
  button.hidden = button.childElementCount === 0;
  return button;
}

function shapeButton(
  className: string,
  shape: Shape<Source>,
  lines: readonly Node[],
  onClick: () => void,
): HTMLElement {
  const marks = markLines(shape.notes);
  const button = element("button", `${className} ${shape.state}`, ...lines, ...marks);
  button.title = shape.notes.map(({ rule, message }) => `${rule}: ${message}`).join("\n\n");
  button.addEventListener("click", onClick);
  return button;
}

export function markLines(notes: readonly Note<Source>[]): HTMLElement[] {
  return marksOf(notes).map(({ text, isFault }) => line(isFault ? "mark fault" : "mark", text));
}

function arrowhead(state: string): SVGElement {
  const frame = { markerWidth: "9", markerHeight: "10", refX: "8", refY: "5", markerUnits: "userSpaceOnUse" };
  return svg("marker", { id: state, ...frame }, svg("path", { class: `head ${state}`, d: "M0,0 L9,5 L0,10 Z" }));
}

function sizeOf({ offsetWidth, offsetHeight }: HTMLElement): Size {
  return { width: offsetWidth, height: offsetHeight };
}

function centre(shape: HTMLElement, { x, y }: Point = { x: 0, y: 0 }): void {
  shape.style.left = `${x}px`;
  shape.style.top = `${y}px`;
}
