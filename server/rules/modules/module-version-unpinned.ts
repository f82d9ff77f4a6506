import { pinsFor } from "../../fixes/terraform/fit-versions";
import { driftOf } from "../../model/terraform/rejections";
import { asWritten, writtenCallsOf } from "../../model/terraform/written";
import { defineRule } from "../rule";
import { eksCall } from "./examples";
import { pinOffer } from "./pins";
import { MISSING_SUBMODULE, UNSUPPORTED_ARGUMENT } from "./symptoms";

export const moduleVersionUnpinned = defineRule({
  id: "module-version-unpinned",
  scope: "root",
  severity: "error",
  page: () => ({
    summary: "A module call has no upper bound, and the newest release rejects it.",
    why: `The lock file records providers only, so each fresh \`terraform init\` takes the newest release in range. On a
      module, \`~> 20\` with one number has no upper bound. Other rules judge the newest release that accepts the call.`,
    exceptions: `Silent when the newest release accepts the call, and for a Git \`ref\`. Only a note while
      \`.terraform/modules\` holds a release that accepts it.`,
    symptoms: [UNSUPPORTED_ARGUMENT, MISSING_SUBMODULE],
    outsideTheFiles:
      "See which release `.terraform/modules/modules.json` records, and read the module's upgrade guide.",
    examples: { bad: eksCall(">= 20.0", "cluster_name"), good: eksCall("~> 20.37", "cluster_name") },
    references: ["https://developer.hashicorp.com/terraform/language/expressions/version-constraints"],
  }),
  fixes: {
    "pin-module-version": {
      safety: "unsafe",
      description: `Pins the newest release that accepts every argument and works with the providers that you require.
        It also holds back a provider that the release would fail on, and another unpinned module that needs that
        provider. The state may have been written by another major.`,
    },
  },
  *check(stack) {
    for (const call of writtenCallsOf(stack.root)) {
      const drift = driftOf(call);
      if (!drift) continue;
      const { newest, rejected, working } = drift;
      const [first] = rejected;
      const { submodule } = call.identity;
      const more = rejected.length > 1 ? ` and lacks ${rejected.length - 1} more that this call sets` : "";
      const lacking = first ? `argument "${first.name ?? ""}"${more}` : `submodule "${submodule}"`;
      const lead = working ? `works with the installed ${working}, but has no upper bound` : "has no upper bound";
      yield {
        subject: asWritten(call.declaration),
        at: (call.pin.isAbsent ? call.declaration.body.get("source") : call.pin).place,
        severity: working ? "info" : "error",
        message: `${call.label} ${lead}, so a fresh init takes release ${newest} or later, which has no ${lacking}.`,
        related: rejected.map(({ keyPlace }) => ({ at: keyPlace, message: `Not an argument of ${newest}.` })),
        fixes: () => pinsFor(stack, call).flatMap((pins) => pinOffer("pin-module-version", "Pin", pins)),
        about: { argument: rejected.flatMap(({ name }) => name ?? []), submodule: first ? [] : [submodule] },
      };
    }
  },
});
