import { syntaxErrorIn } from "../../evaluate/decode";
import type { Declaration } from "../../evaluate/module";
import { covers, type Span } from "../../syntax/source";
import type { Stack } from "../stack";
import { resourcesOf } from "../terraform/declarations";

/** A place in a release's `values` that Terraform cannot render, or Helm cannot parse. */
export interface BrokenValues {
  readonly release: Declaration;
  readonly at: Span;
  /** Why the template fails. Missing where the text is not valid YAML. */
  readonly failure?: string;
}

export function brokenValuesOf(stack: Stack): BrokenValues[] {
  return resourcesOf(stack, "helm_release").items.flatMap((release) => {
    const { items } = release.body.get("values").items();
    const unparsed = items.flatMap(({ value }) => {
      // `syntax-error` reports a file that is read as it is.
      const isWholeFile =
        value?.kind === "string" && value.pieces?.length === 1 && value.pieces[0]?.source?.file.text === value.value;
      const at = value && !isWholeFile ? syntaxErrorIn(value) : undefined;
      return at ? { release, at } : [];
    });
    return [...unparsed, ...(items.some(({ isUnknown }) => isUnknown) ? failuresOfTemplates(release) : [])];
  });
}

/** A template's failure is noted at the call that renders it. */
function failuresOfTemplates(release: Declaration): BrokenValues[] {
  const { block, place, module } = release;
  const argument = block.attributes.find(({ name }) => name === "values");
  return module.root.unresolved.flatMap(({ at, failure }) => {
    const isWithin = argument && at.file.path === place.file.path && covers(argument, at);
    return isWithin && failure?.startsWith("there is no variable named") ? { release, at, failure } : [];
  });
}
