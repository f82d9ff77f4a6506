import type { MovedImage } from "../../model/kubernetes/images";
import { type Patch, rewriteText, together } from "../write";
import { setValue } from "./chart-values";

export function followImage({ naming, move }: MovedImage): Patch {
  if ("field" in naming) return rewriteText(naming.field, move.from, move.to);
  return together(...naming.settings.map(({ path, value }) => setValue(naming.source, path, value)));
}
