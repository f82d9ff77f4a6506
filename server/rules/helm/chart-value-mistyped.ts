import { listOf } from "../../common/wording";
import { retype } from "../../fixes/installs/chart-shape";
import { chartLabel } from "../../model/charts/known-values";
import { type Install, installsOf } from "../../model/installs/installs";
import { type MistypedValue, mistypedValuesOf } from "../../model/installs/mistyped-values";
import { defineRule } from "../rule";
import { releaseExample } from "./examples";

const example = (value: string): string =>
  releaseExample("https://charts.jetstack.io/cert-manager", "v1.18.2", { "crds.enabled": value });

const TYPE_NAMES: Readonly<Record<string, string>> = {
  array: "a list",
  object: "a map",
  integer: "a whole number",
  null: "null",
};

export const chartValueMistyped = defineRule({
  id: "chart-value-mistyped",
  severity: "warning",
  page: () => ({
    summary: "A chart is given a value of the wrong type.",
    why: `Where the chart has a \`values.schema.json\`, Helm refuses a value of another type or outside its choices, and
      this is an error. Otherwise the templates decide: a text or a map where they take a list fails to render or gives
      an invalid manifest, and the text \`"false"\` switches a feature on.`,
    exceptions: `The rule is silent where a template asks what type a value has, on empty values, and on a value that a
      later one replaces. It is an info where the chart may be newer than the tables.`,
    symptoms: [
      {
        example: "- installCRDs: Invalid type. Expected: boolean, given: string",
        pattern: /(?<![\w.-])(?:[\w-]{1,80}\.){0,12}(?<key>[\w-]{1,80}): Invalid type\. Expected: /,
        cause: "sole",
      },
      {
        example: "- at '/crds/enabled': got string, want boolean",
        pattern: /at '[^' ]{0,300}\/(?<key>[^'/ ]+)': (?:got \w+, want |value must be one of)/,
        cause: "sole",
      },
      {
        example: "at <.Values.domainFilters>: range can't iterate over example.com",
        pattern: /\.(?<key>\w+)>: range can't iterate over/,
        cause: "usual",
      },
      {
        example: "at <.Values.extraArgs.expander>: can't evaluate field expander in type interface {}",
        pattern: /\.(?<key>\w+)\.\w+>: can't evaluate field \w+ in type/,
        cause: "usual",
      },
    ],
    outsideTheFiles: "Compare the value with `helm show values` for that version of the chart.",
    examples: { bad: example('"true", type = "string"'), good: example('"true"') },
    references: ["https://helm.sh/docs/topics/charts/#schema-files"],
  }),
  fixes: {
    "convert-value": {
      safety: "sometimes",
      description:
        "Writes the same value as the right type. It is safe where Helm refuses the release, and otherwise changes what is installed.",
    },
  },
  *check(stack) {
    for (const install of installsOf(stack)) {
      const { release, version, mayBeNewer } = install.chart ?? {};
      if (!install.chart || (release && release.version !== version)) continue;
      for (const mistyped of mistypedValuesOf(install)) {
        const { field, path, setting, isRefused, wanted } = mistyped;
        yield {
          subject: install,
          at: setting?.value.place ?? field.keyPlace,
          severity: release && mayBeNewer ? "info" : isRefused ? "error" : "warning",
          message: messageOf(install, mistyped),
          related: [{ at: install.place, message: "The chart is installed here." }],
          about: { key: [String(path.at(-1))] },
          fixes: () => [
            {
              id: "convert-value",
              title: `Make it ${typesIn(wanted.filter((type) => type !== "null"))}`,
              safe: isRefused && !mayBeNewer,
              patch: retype(install, mistyped),
            },
          ],
        };
      }
    }
  },
});

function messageOf(install: Install, { path, given, wanted, allowed, isRefused }: MistypedValue): string {
  const start = `${chartLabel(install)} takes`;
  const name = path.join(".");
  if (allowed) {
    const choices = allowed.map((each) => JSON.stringify(each)).join(", ");
    return `${start} only ${choices} for "${name}", so Helm will refuse the release.`;
  }
  const unrefused = wanted.includes("boolean")
    ? 'the text "false" counts as true'
    : "its templates will not render as meant";
  return `${start} ${typesIn(wanted)} for "${name}" and gets ${typesIn([given])}, so ${isRefused ? "Helm will refuse the release" : unrefused}.`;
}

function typesIn(types: readonly string[]): string {
  return listOf(
    types.map((type) => TYPE_NAMES[type] ?? `a ${type}`),
    "or",
  );
}
