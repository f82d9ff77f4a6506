import {
  type Arrow,
  type Box,
  captionOf,
  type Diagram,
  headingOf,
  LEGEND,
  marksOf,
  type Note,
  type Shape,
  tiesOf,
  wordsOf,
} from "../features/graph/diagram";
import { printable } from "./terminal";

const LINES = { sound: "-->", unknown: "-.->", broken: "==>" };
const RED = "stroke:#e5484d,stroke-width:3px";
const LONGEST_LINE = 240;
const NOTE_LINE = /\S(?:.{0,95}(?= |$)|\S*)/g;

/** A heading, a Mermaid block and the findings. Users' text stands only in code, where it links and mentions nothing. */
export function markdownOf(diagram: Diagram<string>, directory: string): string {
  const blocks = [
    `### ${codeSpan(headingOf(diagram, directory))}`,
    fenced("mermaid", flowchartOf(diagram)),
    LEGEND,
    ...(diagram.notes.length > 0 ? [fenced("text", diagram.notes.flatMap(noteLines))] : []),
  ];
  return `${blocks.join("\n\n")}\n`;
}

function flowchartOf(diagram: Diagram<string>): string[] {
  const { boxes, arrows } = diagram;
  const broken = arrows.flatMap(({ state }, index) => (state === "broken" ? [index] : []));
  const statements = [
    ...boxes.map(boxStatement),
    ...arrows.map(arrowStatement),
    ...tiesOf(diagram).map(({ from, to }) => `${from} ~~~ ${to}`),
    "classDef unknown stroke-dasharray:5 5",
    `classDef broken ${RED}`,
    ...(broken.length > 0 ? [`linkStyle ${broken.join(",")} ${RED}`] : []),
  ];
  return ["flowchart LR", ...statements.map((statement) => `  ${statement}`)];
}

function boxStatement(box: Box<string>): string {
  const lines = [`<i>${inert(captionOf(box))}</i>`, `<b>${inert(box.title)}</b>`, ...box.lines.map(inert)];
  return `${box.id}[${labelOf(lines, box)}]${box.state === "sound" ? "" : `:::${box.state}`}`;
}

function arrowStatement(arrow: Arrow<string>): string {
  const words = wordsOf(arrow).map(inert);
  const label = words.length + arrow.notes.length > 0 ? `|${labelOf(words, arrow)}|` : "";
  return `${arrow.from} ${LINES[arrow.state]}${label} ${arrow.to}`;
}

function labelOf(lines: readonly string[], shape: Shape<string>): string {
  return `"${[...lines, ...marksOf(shape.notes).map(({ text }) => `<b>${text}</b>`)].join("<br>")}"`;
}

/**
 * Mermaid reads HTML, Markdown, maths, icons (`fa:fa-x`) and directives inside a quoted label,
 * so all but the plainest characters become entities.
 */
function inert(text: string): string {
  const short = text.length > LONGEST_LINE ? `${Array.from(text).slice(0, LONGEST_LINE).join("")}…` : text;
  const special = /[^\p{L}\p{N} .,/=?()…–_-]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|ﬂ|(?<=direction) /gu;
  return printable(short).replace(special, (character) => `#${character.codePointAt(0) ?? 0};`);
}

function noteLines({ number, severity, rule, message, at }: Note<string>): string[] {
  const wrapped = printable(message).match(NOTE_LINE) ?? [];
  // Four spaces keep a line from closing the block, and the bar keeps a CI runner from obeying it.
  return [`(${number}) ${severity} ${rule} at ${at}`, ...wrapped.map((line) => `    | ${line}`)];
}

function fenced(language: string, lines: readonly string[]): string {
  return ["```" + language, ...lines, "```"].join("\n");
}

function codeSpan(text: string): string {
  const longest = Math.max(0, ...(text.match(/`+/g) ?? []).map(({ length }) => length));
  const [fence, pad] = ["`".repeat(longest + 1), longest > 0 ? " " : ""];
  return `${fence}${pad}${printable(text)}${pad}${fence}`;
}
