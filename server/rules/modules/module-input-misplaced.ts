import { didYouMean } from "../../common/wording";
import { assign, codeOf, remove, renameKey, together, type Patch } from "../../fixes/write";
import { subjectOf } from "../../model/stack";
import { strayEntriesOf, strayKeysOf, type StrayEntry } from "../../model/terraform/misplaced-inputs";
import { releaseNameOf } from "../../model/terraform/published";
import { eksExample } from "../examples";
import { defineRule } from "../rule";

export const moduleInputMisplaced = defineRule({
  id: "module-input-misplaced",
  severity: "warning",
  page: () => ({
    summary: "An argument sits at the wrong level of a loosely typed module input.",
    why: `Inputs such as \`cluster_addons\` and \`eks_managed_node_groups\` are maps of objects, and Terraform checks little
      inside them. An argument that slips into the map becomes an add-on or a node group of that name. A key inside an
      add-on, a Fargate profile or an access entry that the module does not read is dropped: that is an info, unless it is
      near a key that is read, or was to give rights.`,
    exceptions: "Silent on entries that are empty, null or unknown, and on keys that your own expressions read.",
    symptoms: [
      {
        example: "reading EKS Add-On version info (enable_amazon_eks_coredns, 1.35): Empty result",
        pattern: /reading EKS Add-On version info \((?<addon>[\w-]+), [\d.]+\): empty result/i,
        cause: "usual",
      },
    ],
    outsideTheFiles: "List the add-ons on offer with `aws eks describe-addon-versions --kubernetes-version`.",
    examples: {
      bad: eksExample(20, "\n    cluster_addons = {\n      kube-proxy  = {}\n      enable_irsa = true\n    }"),
      good: eksExample(20, "\n    enable_irsa = true\n\n    cluster_addons = {\n      kube-proxy = {}\n    }"),
    },
    references: ["https://github.com/terraform-aws-modules/terraform-aws-eks/blob/master/main.tf"],
  }),
  fixes: {
    "move-argument-up": {
      safety: "unsafe",
      description: "Makes the entry an argument of the module, where it takes effect.",
    },
    "rename-key": { safety: "unsafe", description: "Renames the key, whereupon its value takes effect." },
  },

  *check(stack) {
    for (const stray of strayEntriesOf(stack)) {
      const { declaration, entry, makes, isArgument } = stray;
      const name = entry.name ?? "";
      yield {
        subject: subjectOf(declaration),
        at: entry.keyPlace,
        message: `${name} sits directly in ${entry.parent?.name ?? ""}, so ${declaration.address} takes it for the name of ${makes}${isArgument ? ", and not for its own argument" : ""}.`,
        about: { addon: [name] },
        fixes: () => (isArgument ? [{ id: "move-argument-up", title: `Move ${name} up`, patch: moveUp(stray) }] : []),
      };
    }
    for (const { call, field, makes, meant, losesRights } of strayKeysOf(stack)) {
      yield {
        subject: call,
        at: field.keyPlace,
        severity: meant || losesRights ? "warning" : "info",
        message: `Release ${releaseNameOf(call)} of ${call.identity.family === "eks" ? "the EKS module" : call.label} ignores the key ${field.name ?? ""} of ${makes}.${didYouMean(meant)}`,
        about: { addon: [] },
        fixes: () => (meant ? [{ id: "rename-key", title: `Rename to ${meant}`, patch: renameKey(field, meant) }] : []),
      };
    }
  },
});

function moveUp({ declaration, entry }: StrayEntry): Patch {
  const argument = declaration.body.get(entry.name ?? "");
  const code = codeOf(entry, declaration.module);
  return code === undefined || !argument.isAbsent ? undefined : together(remove(entry), assign(argument, code));
}
