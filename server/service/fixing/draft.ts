import { compareText } from "../../common/collections";
import type { Service } from "../api";
import type { Rewrite } from "./rewrite";

/** Rewrites piled up in a service's buffers. */
export class Draft {
  private readonly files = new Map<string, Rewrite>();
  private readonly created = new Set<string>();

  constructor(private readonly service: Service) {}

  apply(rewrites: readonly Rewrite[]): void {
    for (const { before, after } of rewrites) {
      const { path } = before;
      if (!this.service.read(path)) this.created.add(path);
      this.files.set(path, { before: this.files.get(path)?.before ?? before, after });
      this.service.setBuffer(path, after);
    }
  }

  /** From the first text of each file to its last, by path. */
  rewrites(): Rewrite[] {
    return [...this.files.values()]
      .filter(({ before, after }) => after !== before.text)
      .sort((a, b) => compareText(a.before.path, b.before.path));
  }

  discard(): void {
    for (const [path, { before }] of this.files) {
      this.service.setBuffer(path, this.created.has(path) ? undefined : before.text);
    }
  }
}
