import type { Token } from "./tokens";

/** Narrows a template's text tokens as `~` marks ask, and then as `<<-` does: HCL's own order. */
export function trimTemplate(text: string, pieces: readonly Token[], isFlush: boolean): void {
  pieces.forEach(({ type, start, end }, index) => {
    if (type === "sequence-end" && text[start] === "~") strip(text, pieces, index, 1);
    if ((type === "${" || type === "%{") && text[end - 1] === "~") strip(text, pieces, index, -1);
  });
  if (isFlush) removeIndentation(text, pieces);
}

/** A `~` reaches no further than one line of the source. */
function strip(text: string, pieces: readonly Token[], mark: number, step: 1 | -1): void {
  for (let index = mark + step; ; index += step) {
    const piece = pieces[index];
    if (piece?.type !== "text") return;
    const content = piece.value ?? text.slice(piece.start, piece.end);
    const kept = (step === 1 ? content.trimStart() : content.trimEnd()).length;
    const isAtLineEdge = text[(step === 1 ? piece.end : piece.start) - 1] === "\n";
    if (piece.value !== undefined && kept > 0) return;
    if (step === 1) piece.start = piece.end - kept;
    else piece.end = piece.start + kept;
    if (kept > 0 || isAtLineEdge) return;
  }
}

function removeIndentation(text: string, pieces: readonly Token[]): void {
  const indented: Token[] = [];
  let indentation = Infinity;
  let startsLine = true;
  for (const piece of pieces) {
    const content = text.slice(piece.start, piece.end);
    const endsLine = content.endsWith("\n");
    const spaces = content.length - content.trimStart().length;
    if (startsLine && !(endsLine && spaces === content.length)) {
      indentation = Math.min(indentation, spaces);
      indented.push(piece);
    }
    startsLine = endsLine;
  }
  for (const piece of indented) piece.start += indentation;
}
