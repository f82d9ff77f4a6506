import { basename, dirname, relative } from "node:path/posix";
import { didYouMean } from "../../common/wording";
import { isOfRunner } from "../../evaluate/runner";
import { meantPathOf, respeltPath } from "../../fixes/terraform/paths";
import { deliveredTo } from "../../model/gitops/delivered";
import { missingStartOf, pathFromRepository } from "../../model/gitops/paths";
import { filesNotFound } from "../../model/terraform/missing-files";
import { defineRule } from "../rule";

const IN_COPY = " These files seem to be a copy of the repository that Argo CD reads, which may have it.";

const example = (name: string): string => `
    resource "aws_iam_policy" "reports" {
      policy = file("\${path.module}/policies/${name}.json")
    }

    #- policies/reports.json
    { "Version": "2012-10-17", "Statement": [] }`;

export const fileNotFound = defineRule({
  id: "file-not-found",
  scope: "both",
  severity: "warning",
  page: () => ({
    summary: "A path that is given to `file()` or its kin, or to a GitOps tool, leads nowhere.",
    why: `Terraform reads such a file while it plans, and stops when it is not there. A relative path starts from the root,
      even within a module, and letter case counts on Linux. Terragrunt stops likewise at an \`include\`, a \`dependency\`,
      a local \`source\` or a required var file that leads nowhere, and so do Kustomize, Flux, Argo CD and Helmfile at a
      file or a folder that they are told to read.`,
    exceptions: `Silent when git ignores the path, when it lies in a git submodule or outside the repository, when a resource
      or a provisioner makes the file, when a sample of it lies beside it, and when a script nearby
      names it, a README has you make it or a Terragrunt unit brings it. Silent too within \`try()\` or \`can()\`, in a branch
      that may not be taken, in a block that may have no instance and in a provider that nothing uses; for a GitOps path that may be meant for another
      repository, and in a folder of templates. Suppress it if another step supplies the file.`,
    symptoms: [
      {
        example: 'Invalid value for "path" parameter: no file exists at "./policies/report.json"',
        pattern: /no file exists at (?:\\?")?(?:\S{0,300}\/)?(?<file>[^\s"/\\;]+)/,
        cause: "sole",
      },
      {
        example: 'Call to function "filemd5" failed: open ./report.json: no such file or directory',
        pattern: /Call to function \\?"file\w+\\?" failed: open (?:\S{0,300}\/)?(?<file>[^\s/:]+): no such file/,
        cause: "sole",
      },
      {
        example: "kustomization path not found: stat /tmp/kustomization-1/apps/prod: no such file or directory",
        pattern: /kustomization path not found: stat (?:\S{0,300}\/)?(?<file>[^\s/:]+): no such file/,
        cause: "sole",
      },
      {
        example:
          "accumulating resources: accumulation err='accumulating resources from 'service.yaml': evalsymlink failure",
        pattern: /accumulating resources from '(?:\S{0,300}\/)?(?<file>[^\s/']+)': (?:evalsymlink failure|open )/,
        cause: "usual",
      },
      {
        example:
          "ParentFileNotFoundError: Could not find a root.hcl in any of the parent folders of live/eks/terragrunt.hcl.",
        pattern: /Could not find a (?:\S{0,300}\/)?(?<file>[^\s/]+) in any of the parent folders/,
        cause: "sole",
      },
      {
        example:
          "Include configuration not found: /repo/live/root.hcl (referenced from: /repo/live/eks/terragrunt.hcl)",
        pattern: /Include configuration not found: (?:\S{0,300}\/)?(?<file>[^\s/]+)/,
        cause: "sole",
      },
    ],
    outsideTheFiles:
      "Check that the file is committed, with the same letter case, or that the step which makes it runs before the plan.",
    examples: { bad: example("report"), good: example("reports") },
    references: ["https://developer.hashicorp.com/terraform/language/functions/file"],
  }),
  fixes: {
    "correct-path": {
      safety: "sometimes",
      description: `Starts the path from \`path.module\` when the file lies there, which is safe. Otherwise it writes the one
        name that differs by a typo, which is unsafe, since that may be another file than the one that was meant.`,
    },
  },
  *check(stack) {
    for (const { subject, at, path, consequence, isInCopy } of deliveredTo(stack).deadPaths) {
      const meant = respeltPath(stack.root.files, path, at);
      const name = (each: string): string => pathFromRepository(stack.root.files, at.file.path, each);
      yield {
        subject,
        at,
        severity: isInCopy ? "info" : undefined,
        message: `${name(path)} does not exist, so ${consequence}.${didYouMean(meant && name(meant.path))}${isInCopy ? IN_COPY : ""}`,
        // A misspelt name has a cure of its own.
        causes: meant ? [] : [missingStartOf(stack.root.files, path), `${at.file.path} ${consequence}`],
        about: { file: [basename(path)] },
        fixes: () =>
          meant && [{ id: "correct-path", title: `Read ${name(meant.path)}`, patch: meant.patch, safe: false }],
      };
    }
    for (const missing of filesNotFound(stack)) {
      const isOfUnit = isOfRunner(missing.at.module);
      const shown = (path: string): string =>
        relative(isOfUnit ? dirname(missing.at.file.path) : missing.at.module.root.module.directory, path);
      const { subject, argument, purpose, path } = missing;
      const meant = meantPathOf(missing);
      const isInChild = !isOfUnit && missing.at.module.call !== undefined;
      yield {
        subject,
        at: argument,
        causes: meant ? [] : [missingStartOf(stack.root.files, path)],
        message: `${shown(path)} does not exist${isInChild ? " relative to the root module" : ""}, so ${isOfUnit ? `Terragrunt will fail at ${purpose}` : `${purpose} will fail the plan`}.${didYouMean(meant && shown(meant.path))}`,
        about: { file: [basename(path)] },
        fixes: () =>
          meant
            ? [{ id: "correct-path", title: `Read ${shown(meant.path)}`, patch: meant.patch, safe: meant.isSameName }]
            : [],
      };
    }
  },
});
