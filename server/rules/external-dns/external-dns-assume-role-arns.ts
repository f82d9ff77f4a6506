import { acceptArns } from "../../fixes/external-dns/assume-role";
import { rejectedArnsOf } from "../../model/identity/lablabs/assume-role";
import { allPublishedCallsOf, releaseNameOf } from "../../model/terraform/published";
import { lablabsExample } from "../examples";
import { defineRule } from "../rule";

const CAUSES = {
  null: "is null, where that release needs an empty list",
  empty: "is an empty list, where that release needs null",
  several: "holds more than one role, and external-dns can assume only one",
};

export const externalDnsAssumeRoleArns = defineRule({
  id: "external-dns-assume-role-arns",
  severity: "error",
  page: () => ({
    summary: "The lablabs external-dns module fails to plan with this `irsa_assume_role_arns`.",
    why: `The module hands the list to \`one()\`. From 1.2.1 to 2.1.0 that fails on the default, null, so the argument must be
      written as \`[]\`. In 2.1.1 it is the empty list that fails. Two or more ARNs fail on every release. \`enabled = false\` does
      not help, since the module evaluates the expression anyway.`,
    exceptions: "Silent when the list is not known, and when `count` or `for_each` makes no instance of the call.",
    symptoms: [
      {
        example: "Error: Splat of null value … extraArgs = one(var.irsa_assume_role_arns[*]) != null",
        pattern: /one\(var\.irsa_assume_role_arns|var\.irsa_assume_role_arns is (?:null|empty|list)/,
        cause: "sole",
      },
      { example: "Splat of null value", pattern: /Splat of null value/, cause: "possible" },
      {
        example: 'Invalid value for "list" parameter: argument must not be null.',
        pattern: /"list" parameter: (?:argument must not be null|must be a list, set, or tuple value with)/,
        cause: "possible",
      },
      {
        example: "Invalid template interpolation value",
        pattern: /Invalid template interpolation value/,
        cause: "possible",
      },
    ],
    outsideTheFiles:
      "See which release `.terraform/modules/modules.json` records, and which value a `-var` flag gives the list.",
    examples: {
      bad: lablabsExample("2.1.0"),
      good: lablabsExample("2.1.0", "\n    irsa_assume_role_arns            = []"),
    },
    references: ["https://github.com/lablabs/terraform-aws-eks-external-dns/blob/v2.1.0/main.tf"],
  }),
  fixes: {
    "set-assume-role-arns": {
      safety: "safe",
      description:
        "Writes the empty list, or on 2.1.1 removes it. An expression is kept, and guarded against that one value.",
    },
  },
  *check(stack) {
    for (const call of allPublishedCallsOf(stack)) {
      const rejected = call.identity.family === "external-dns" && rejectedArnsOf(call);
      if (!rejected || !call.release) continue;
      const { field, problem } = rejected;
      yield {
        subject: call,
        at: field.entry ? field.keyPlace : call.pin.place,
        message: `${call.label} at ${releaseNameOf(call)} fails to plan, because irsa_assume_role_arns ${CAUSES[problem]}.`,
        fixes: () => [
          {
            id: "set-assume-role-arns",
            title:
              problem === "null" ? "Set irsa_assume_role_arns to an empty list" : "Leave irsa_assume_role_arns unset",
            patch: acceptArns(rejected),
          },
        ],
      };
    }
  },
});
