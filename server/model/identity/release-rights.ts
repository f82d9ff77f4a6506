import { distinctBy } from "../../common/collections";
import { valuesWithin } from "../../evaluate/inspect";
import { sketch } from "../../evaluate/text";
import { componentFacts } from "../../facts/components";
import { HANDED_RESOURCES } from "../../facts/iam/commands";
import type { Install } from "../installs/install";
import { installsOf } from "../installs/installs";
import { leavesOf } from "../installs/rendered-values";
import { cached, type Stack } from "../stack";
import { resourcesOf } from "../terraform/declarations";
import { identityOf } from "./identity";
import { callOnHanded, OWN_ACCESS, type PodCall } from "./pod-calls";
import { type DeniedPodCall, isDenied } from "./pod-rights";

/** The resources that a chart of no known needs is given, and that its one role may do nothing with. */
export function deniedReleaseCallsOf(stack: Stack): DeniedPodCall[] {
  if (resourcesOf(stack, ...HANDED_RESOURCES.map(({ type }) => type)).items.length === 0) return [];
  return installsOf(stack).items.flatMap(deniedCallsOf);
}

const deniedCallsOf = cached((subject: Install): DeniedPodCall[] => {
  const calls = handedCallsOf(subject);
  if (calls.length === 0) return [];
  const identity = identityOf(subject);
  const [role] = identity.roles;
  const denied = role && identity.bindings.length > 0 ? calls.filter((call) => isDenied(call, identity)) : [];
  return distinctBy(denied, ({ target = "" }) => target).map((call) => ({ ...call, subject, role, isBorrowed: false }));
});

function handedCallsOf(subject: Install): PodCall[] {
  const { stack } = subject;
  if (!subject.chart || componentFacts(subject.component)?.rights) return [];
  const calls = leavesOf(subject.values, []).flatMap(
    ({ field, path }) =>
      (field.reference &&
        !/secret/i.test(field.reference.target.type) &&
        callOnHanded(stack, { name: String(path.at(-1)), value: field })) ||
      [],
  );
  return calls.length === 0 || hasOtherAccess(subject) ? [] : calls;
}

/** Keys, or a second role for another of the chart's service accounts. */
function hasOtherAccess({ values }: Install): boolean {
  const keys = leavesOf(values, []).map(({ path }) => path.join("."));
  const texts = values.value
    ? [...valuesWithin(values.value)].flatMap((part) => (part.kind === "string" ? sketch(part) : []))
    : [];
  return (
    keys.filter((key) => /role.?arn/i.test(key)).length > 1 ||
    [...keys, ...texts].some(
      (text) => OWN_ACCESS.test(text.replace(/endpoint/gi, "")) || /existingSecret|credentials/i.test(text),
    )
  );
}
