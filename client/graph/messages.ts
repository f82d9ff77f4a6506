// What the extension and the page in its panel say to each other.
import type { Diagram } from "../../server/features/graph/diagram";

/** An LSP location. */
export interface Source {
  readonly uri: string;
  readonly range: Readonly<Record<"start" | "end", { readonly line: number; readonly character: number }>>;
}

export interface Picture {
  readonly heading: string;
  readonly diagram: Diagram<Source>;
}

export type ToPage =
  | { readonly kind: "pictures"; readonly pictures: readonly Picture[] }
  | { readonly kind: "notice"; readonly text: string };

export type FromPage = { readonly kind: "ready" } | { readonly kind: "reveal"; readonly at: Source };
