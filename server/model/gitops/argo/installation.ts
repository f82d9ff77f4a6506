import { textOfValue } from "../../../evaluate/text";
import { possibleInstallsOf } from "../../installs/installs";
import { objectsOf } from "../../kubernetes/objects";
import { isMentioned } from "../../pitfalls/match";
import { cached, type Stack } from "../../stack";
import { yamlFilesOf } from "../delivered";

/** The one namespace in which Argo CD runs. */
export const argoNamespaceOf = cached((stack: Stack): string | undefined => {
  const [only, ...others] = possibleInstallsOf(stack).items.filter(({ component }) => component === "argo-cd");
  const isPlain = only?.chart && others.length === 0 && only.values.get("namespaceOverride").isAbsent;
  return isPlain ? textOfValue(only.namespace) : undefined;
});

/** Argo CD may manage its own settings, so the YAML that it delivers is searched too. */
export function mentioning(pattern: RegExp): (stack: Stack) => boolean {
  return cached((stack: Stack) => {
    const [subject] = objectsOf(stack, "Application").items;
    return (
      (!!subject && isMentioned({ stack, subject }, pattern)) ||
      yamlFilesOf(stack).some(({ text }) => pattern.test(text))
    );
  });
}
