import { EXTERNAL_DNS } from "../../facts/components";
import { type Install, installsOf } from "../../model/installs/installs";
import type { Survey } from "../../model/stack";
import type { PublishedCall } from "../../model/terraform/published";

/**
 * One block may serve several instances, tfvars files and roots, and a fix rewrites it for all of them. This gives a
 * test of whether all need the same, as `describe` puts it. If not, one would lose its filters or get another's.
 */
export function agreementOn(
  describe: (install: Install, call: PublishedCall) => string | undefined,
): (install: Install, call: PublishedCall) => boolean {
  const blockOf = ({ place }: PublishedCall): string => `${place.file.path}:${place.start}`;
  const survey: Survey<{ block: string; needs: string | undefined }> = {
    words: ["external-dns"],
    includesAsker: true,
    ask: (stack) =>
      installsOf(stack, EXTERNAL_DNS).items.flatMap((install) => {
        const { call, via } = install;
        return call && via === "lablabs" ? { block: blockOf(call), needs: describe(install, call) } : [];
      }),
  };
  return (install, call) => {
    const needs = describe(install, call);
    const answers = needs === undefined ? [] : [...install.stack.elsewhere(survey)];
    return (
      needs !== undefined && answers.every(({ answer }) => answer.block !== blockOf(call) || answer.needs === needs)
    );
  };
}
