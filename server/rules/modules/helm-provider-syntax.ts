import { HELM_CONSTRAINTS } from "../../facts/providers";
import { updateWithinMajor } from "../../fixes/terraform/fit-versions";
import { convertHelmSyntax, type Misfit, misfitsOf } from "../../fixes/terraform/helm-syntax";
import { constrainProvider, requirementsAgainst } from "../../fixes/terraform/versions";
import type { Stack } from "../../model/stack";
import { chartsWithListedPostrender } from "../../model/terraform/breakages";
import { callsWithBlocksOf, helmBlocksOf, type HelmForm, helmFormOf } from "../../model/terraform/helm-syntax";
import { isProviderUnused, providerVersion } from "../../model/terraform/provider-versions";
import { type PublishedCall, releaseNameOf } from "../../model/terraform/published";
import { asWritten, writtenCallsOf } from "../../model/terraform/written";
import { defineRule, type Fault, type FixOffer, type Notice } from "../rule";
import { pinOffer, UPDATE_MODULE_VERSION } from "./pins";
import { providerSource, unknownVersion } from "./unknown-version";

const provider = (opening: string): string => `
  terraform {
    required_providers {
      helm = {
        source  = "hashicorp/helm"
        version = ">= 2.12"
      }
    }
  }

  provider "helm" {
    ${opening}
      config_path = "~/.kube/config"
    }
  }

  resource "helm_release" "web" {
    name  = "web"
    chart = "oci://registry.example.org/charts/web"
  }
`;

export const helmProviderSyntax = defineRule({
  id: "helm-provider-syntax",
  scope: "root",
  severity: "error",
  page: () => ({
    summary: "The configuration is written for another major version of the helm provider than the one it gets.",
    why: `Provider 2 takes \`kubernetes\`, \`exec\`, \`registry\`, \`experiments\`, \`set\`, \`set_list\`, \`set_sensitive\` and
      \`postrender\` as blocks. Provider 3 takes them as arguments, and a release's \`metadata\` is no longer a list. With no
      upper bound, a fresh \`terraform init\` takes provider 3, so a configuration that worked stops validating.`,
    exceptions: `Silent when the lock file or a module's constraint holds the provider to the matching major, and when a
      caller, or the root that the files are to be copied into, may do so, or Terraform is held to a release too old for provider 3. Only an info where a module that cannot be
      read may hold it, and where nothing uses the provider. The kubernetes provider keeps its \`exec\` block.`,
    symptoms: [
      {
        example: 'Blocks of type "set" are not expected here. Did you mean to define argument "set"?',
        pattern:
          /Blocks of type "(?<setting>kubernetes|set|set_list|set_sensitive|postrender|registry|experiments)" are not expected here/,
        cause: "sole",
      },
      {
        example:
          'An argument named "kubernetes" is not expected here. Did you mean to define a block of type "kubernetes"?',
        pattern:
          /An argument named "(?<setting>kubernetes|set|set_list|set_sensitive|postrender|registries|experiments)" is not expected here/,
        cause: "sole",
      },
    ],
    outsideTheFiles: "Run `terraform providers`: a module from a registry may be written for the other major.",
    examples: { bad: provider("kubernetes {"), good: provider("kubernetes = {") },
    references: ["https://github.com/hashicorp/terraform-provider-helm/blob/v3.1.0/docs/guides/v3-upgrade-guide.md"],
  }),
  fixes: {
    "convert-helm-syntax": {
      safety: "safe",
      description: `Rewrites the block for the provider that it gets, with its override files and the readers of its
        \`metadata\` and \`postrender\`. A \`dynamic\`
        block becomes a \`for\` expression. Not offered in a module that another root needs in its present form,
        nor beside a published module that needs provider 2.`,
    },
    "pin-helm-provider": {
      safety: "unsafe",
      description: `Holds the provider to the major that the files are written for. A lock file then needs
        \`terraform init -upgrade\`, and provider 2 may not read a state that provider 3 wrote.`,
    },
    "update-module-version": UPDATE_MODULE_VERSION,
  },
  *check(stack) {
    const form = helmFormOf(stack);
    if (!form) {
      yield* doubts(stack);
      return;
    }
    const major = form === "blocks" ? 2 : 3;
    const calls = form === "arguments" ? callsWithBlocksOf(stack) : [];
    for (const call of calls) {
      yield {
        subject: asWritten(call.declaration),
        at: call.place,
        message: `Terraform will reject ${call.label}, because it installs helm provider 3, and release ${releaseNameOf(call)} of the module is written for provider 2.`,
        related: [providerSource(stack, "helm")],
        fixes: () => [pinTo(stack, "blocks"), ...update(stack, call)],
      };
    }
    for (const call of writtenCallsOf(stack.root)) {
      const [chart] = call.release && !call.resolution.mayBeNewer ? chartsWithListedPostrender(call, call.release) : [];
      if (chart === undefined) continue;
      yield {
        subject: asWritten(call.declaration),
        at: call.pin.place,
        message: `The plan will fail, because release ${releaseNameOf(call)} of ${call.label} gives ${chart} a list for "postrender", where helm provider 3 takes an object.`,
        fixes: () => update(stack, call),
        about: { setting: [] },
      };
    }
    for (const helm of helmBlocksOf(stack)) {
      const misfits = misfitsOf(helm, form);
      const [first, ...others] = misfits;
      if (!first) continue;
      const isUnused = isProviderUnused(stack.root, "helm");
      yield {
        subject: helm,
        at: first.at,
        severity: isUnused ? "info" : undefined,
        message: `Terraform will reject this${isUnused ? " once something uses the provider" : ""}, because it installs helm provider ${major}, in which "${first.name}" of ${helm.label} is ${shapeOf(first, form)}.`,
        related: [
          ...others.map(({ at }) => ({ at, message: "Also written for the other major." })),
          providerSource(stack, "helm"),
        ],
        fixes: () => [
          {
            id: "convert-helm-syntax",
            title: `Rewrite ${helm.label} for helm provider ${major}`,
            patch: calls.length > 0 ? undefined : convertHelmSyntax([helm], form),
          },
          pinTo(stack, form === "blocks" ? "arguments" : "blocks"),
        ],
        about: { setting: misfits.map(({ name }) => name) },
      };
    }
  },
});

/** Only a module that cannot be read could limit the provider to the version that takes these blocks, and few do. */
function doubts(stack: Stack): (Fault<"pin-helm-provider"> | Notice)[] {
  const [doubtful] = helmBlocksOf(stack).flatMap((helm) =>
    misfitsOf(helm, "arguments").map((misfit) => ({ helm, ...misfit })),
  );
  if (!doubtful || !stack.root.isRoot || providerVersion(stack.root, "helm").isAllRead) return [];
  const { helm, at, name } = doubtful;
  return [
    ...unknownVersion(stack, "helm", helm.place, "the syntax of its blocks"),
    {
      subject: helm,
      at,
      severity: "info",
      message: `Unless a module that cannot be read holds the helm provider below 3, Terraform will reject this, because there "${name}" is ${shapeOf(doubtful, "arguments")}.`,
      fixes: () => [pinTo(stack, "blocks")],
      about: { setting: [name] },
    },
  ];
}

function shapeOf({ isReader }: Misfit, form: HelmForm): string {
  if (isReader) return form === "blocks" ? "a list" : "an object and not a list";
  return form === "blocks" ? "written as a block" : "an argument and not a block";
}

function update(stack: Stack, call: PublishedCall): FixOffer<"update-module-version">[] {
  return pinOffer("update-module-version", "Update", updateWithinMajor(stack, call));
}

function pinTo(stack: Stack, form: HelmForm): FixOffer<"pin-helm-provider"> {
  const constraint = HELM_CONSTRAINTS[form];
  const fits =
    (form === "blocks" || callsWithBlocksOf(stack).length === 0) &&
    helmBlocksOf(stack).every((helm) => misfitsOf(helm, form).length === 0) &&
    requirementsAgainst(stack, "helm", constraint).every(({ call }) => !call);
  const patch = fits ? constrainProvider(stack, "helm", constraint) : undefined;
  return { id: "pin-helm-provider", title: `Require helm provider ${constraint}`, patch };
}
