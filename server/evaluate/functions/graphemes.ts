import { once } from "../../common/memo";
import { undecided } from "../expression/failure";

/** The segmenter takes quadratic time. */
const LONGEST_SEGMENTED = 2_000;
/** Versions of Unicode split the conjuncts of these scripts differently. */
const INDIC = /[\u0900-\u0dff]/;

const segmenter = once(() => new Intl.Segmenter("en"));

/** What Terraform counts as characters: an emoji with its modifiers is one, and so is CRLF. */
export function graphemesOf(text: string): string | readonly string[] {
  if (!/[\u0300-\uffff\r]/.test(text)) return text;
  if (text.length > LONGEST_SEGMENTED || INDIC.test(text)) undecided();
  return Array.from(segmenter().segment(text), ({ segment }) => segment);
}

export function sliceGraphemes(graphemes: string | readonly string[], start: number, end?: number): string {
  const part = graphemes.slice(start, end);
  return typeof part === "string" ? part : part.join("");
}
