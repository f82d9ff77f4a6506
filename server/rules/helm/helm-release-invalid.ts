import { BAD_NAMESPACE, BAD_RELEASE_NAME, releaseMistakesOf } from "../../model/installs/release-mistakes";
import { faultFrom, signOf } from "../mistakes";
import { defineRule } from "../rule";

const example = (name: string): string => `
  resource "helm_release" "catalogue" {
    name       = "${name}"
    repository = "https://charts.example.com"
    chart      = "catalogue"
  }`;

export const helmReleaseInvalid = defineRule({
  id: "helm-release-invalid",
  severity: "error",
  page: () => ({
    summary: "A release's name or namespace is one that is refused, or a `set` name has stray text around it.",
    why: `A release's name and namespace are made of lower-case letters, digits and hyphens, and the name has at most 53 of them.
      A \`set\` name is the path alone: with \`--set\`, \`.Values.\` or a space, it names a value that no chart reads.`,
    exceptions: "Silent on the parts of a name that are not known.",
    symptoms: [signOf(BAD_RELEASE_NAME), signOf(BAD_NAMESPACE)],
    outsideTheFiles: "Look in the plan for a name that is known only then.",
    examples: { bad: example("book_catalogue"), good: example("book-catalogue") },
    references: ["https://github.com/helm/helm/blob/v3.18.6/pkg/chartutil/validate_name.go"],
  }),
  fixes: {
    "correct-release": {
      safety: "unsafe",
      description:
        "Writes the name as it is taken. A chart names its objects after the release, and a value starts to count.",
    },
  },
  check: (stack) => releaseMistakesOf(stack).map((mistake) => faultFrom(mistake, "correct-release")),
});
