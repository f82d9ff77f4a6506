import { Graph, layout } from "@dagrejs/dagre";
import { adrift, type Diagram } from "../../../server/model/wiring/diagram";

export interface Size {
  readonly width: number;
  readonly height: number;
}

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Layout extends Size {
  /** Centres, in the order of the diagram's boxes. */
  readonly boxes: readonly Point[];
  readonly arrows: readonly { readonly label: Point; readonly path: string }[];
}

type Placed = Size & Point;

/** Lays the diagram out from left to right, given the size of each box and of each arrow's label. */
export function layOut(diagram: Diagram<unknown>, boxSizes: readonly Size[], labelSizes: readonly Size[]): Layout {
  const { boxes, arrows } = diagram;
  const graph = new Graph({ multigraph: true });
  graph.setGraph({ rankdir: "LR", nodesep: 14, edgesep: 8, ranksep: 48, marginx: 4, marginy: 4 });
  boxes.forEach(({ id }, index) => graph.setNode(id, { ...boxSizes[index] }));
  arrows.forEach(({ from, to }, index) => graph.setEdge(from, to, { ...labelSizes[index], labelpos: "c" }, `${index}`));
  for (const id of adrift(diagram)) graph.setEdge(boxes[0]?.id ?? id, id, {});
  layout(graph);

  const placed = (id: string): Placed => graph.node(id) as Placed;
  const { width, height } = graph.graph() as Size;
  return {
    width,
    height,
    boxes: boxes.map(({ id }) => placed(id)),
    arrows: arrows.map(({ from, to }, index) => {
      const label = graph.edge(from, to, `${index}`) as Placed & { points: Point[] };
      const [start, end] = [sideOf(placed(from), 1, label), sideOf(placed(to), -1, label)];
      const between = label.points.slice(1, -1);
      const through =
        label.width > 0 ? between.flatMap((point) => (point.x === label.x ? across(label) : [point])) : between;
      return { label, path: curveThrough([start, ...through, end]) };
    }),
  };
}

/** A point on the left or right side, drawn towards the label, so that the arrows of one box fan out. */
function sideOf({ x, y, width, height }: Placed, side: 1 | -1, label: Point): Point {
  return { x: x + (side * width) / 2, y: y + Math.tanh((label.y - y) / 120) * (height / 2 - 8) };
}

function across({ x, y, width }: Placed): Point[] {
  return [-1, 1].map((side) => ({ x: x + (side * width) / 2, y }));
}

/** A curve that is level at each point. */
function curveThrough(points: readonly Point[]): string {
  const steps = points.map(({ x, y }, index) => {
    const last = points[index - 1];
    return last ? `C${(last.x + x) / 2},${last.y} ${(last.x + x) / 2},${y} ${x},${y}` : `M${x},${y}`;
  });
  return steps.join(" ");
}
