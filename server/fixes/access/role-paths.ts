import type { PathedRole } from "../../model/access/role-paths";
import { call, type Patch, rewriteText, wrap } from "../write";

export function stripPath({ arn, written }: PathedRole): Patch {
  if (written !== undefined) return rewriteText(arn, `:role/${written}`, ":role/");
  return wrap(arn, (current) => call("replace", current, "/:role/.*//", ":role/"));
}
