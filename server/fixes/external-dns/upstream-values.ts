import { printHcl } from "../../edit/hcl/print";
import { isConstant } from "../../edit/shape";
import type { Field } from "../../evaluate/field";
import { chartRelease } from "../../facts/charts";
import { BITNAMI_FLAGS, BITNAMI_MISREAD } from "../../facts/external-dns-values";
import { LABLABS } from "../../facts/wrappers";
import { assumedRoles } from "../../model/identity/lablabs/role";
import type { Install } from "../../model/installs/installs";
import type { PublishedCall } from "../../model/terraform/published";
import { assign, assignAll, call as callCode, type Fields, type Patch, remove, together, wrap } from "../write";
import { agreementOn } from "./environments";
import { flagsFor, isEmptyData, joinLists } from "./flags";
import { givenBy, type Path, printTranslation, translate, type Translation } from "./translate";

interface Rewrite {
  readonly translation: Translation;
  /** The top-level values to write. */
  readonly fields: Fields;
}

const ASSUME_ROLE = "aws.assumeRoleArn";

/** Rewrites the call's values for the upstream chart, and names those that are lost. */
export function moveValuesUpstream(install: Install, call: PublishedCall): { dropped: string[]; patch: Patch } {
  const rewrite = rewriteOf(install, call);
  if (!rewrite || !servesAll(install, call)) return { dropped: [], patch: undefined };
  const { translation, fields } = rewrite;
  const values = call.argument("values");
  const inPlace = writeInto(values, fields);
  const removals = removedBy(install, translation).flatMap((path) =>
    slotsOf(install, path).map(({ slot, isSetting }) => {
      const name = path.join(".");
      if (name in fields && !isSetting) return inPlace ? [] : (remove(slot) ?? []);
      // What the upstream chart ignores may stay in a text that others read too.
      const isHarmless = !readsUpstream(path) && !BITNAMI_MISREAD.includes(name);
      return remove(slot) ?? (isHarmless ? [] : undefined);
    }),
  );
  return {
    dropped: translation.dropped.map((path) => path.join(".")),
    patch: together(...removals, inPlace ?? layOver(values, fields)),
  };
}

const servesAll = agreementOn((install, call) => {
  const rewrite = rewriteOf(install, call);
  if (!rewrite) return undefined;
  const { translation, fields } = rewrite;
  const slots = removedBy(install, translation).flatMap((path) =>
    slotsOf(install, path).map(({ slot }) => slot.keyPlace),
  );
  const document = isEmptyData(fields) ? [] : [call.argument("values").decoded().place];
  const places = [...slots, ...document].map(({ file, start }) => `${file.path}:${start}`);
  return printTranslation(translation) + printHcl([fields, places]);
});

function rewriteOf(install: Install, call: PublishedCall): Rewrite | undefined {
  const translation = translate(install, call, readsUpstream);
  if (!translation) return undefined;
  const { values } = install;
  const { extraArgs, env, converted } = translation;
  const hasArgs = !isEmptyData(extraArgs) || values.get("extraArgs").value !== undefined;
  // The module passes the role in an `extraArgs` of its own, which this one replaces.
  const roles = assumedRoles(call);
  const needsRole = hasArgs && roles.entry && !converted.some((path) => path.join(".") === ASSUME_ROLE);
  const [role, row] = [needsRole && givenBy(roles, call.declaration.module), BITNAMI_FLAGS.get(ASSUME_ROLE)];
  if (needsRole && !role) return undefined;
  const fields = {
    ...(hasArgs && { extraArgs: joinLists([role && row ? flagsFor(row, role) : [], extraArgs]) }),
    ...(!isEmptyData(env) && { env }),
    // Chart 1.15.1 passes the suffix only beside a prefix that is the empty string, and its default is null.
    ...(values.get("txtSuffix").value && values.get("txtPrefix").isAbsent && { txtPrefix: "" }),
  };
  return { translation, fields };
}

function readsUpstream(path: Path): boolean | "some" {
  const chart = chartRelease("external-dns", LABLABS.defaults.helm_chart_version);
  const siblings = chart?.keysUnder(path.slice(0, -1));
  if (siblings === "free") return true;
  if (!siblings?.has(path.at(-1) ?? "")) return false;
  return typeof chart?.keysUnder(path) === "object" ? "some" : true;
}

/** A map goes whole unless something in it stays. */
function removedBy({ values }: Install, { kept, converted, dropped }: Translation): Path[] {
  const tops = [...converted, ...dropped].map((path) => {
    const [top = ""] = path;
    const staysInPart = kept.some(([key]) => key === top) || !values.get(top).entries().isComplete;
    return staysInPart ? path : [top];
  });
  return [...new Map(tops.map((path) => [JSON.stringify(path), path])).values()];
}

/** Every place where the user wrote a value. */
function slotsOf({ layers }: Install, path: Path): { slot: Field; isSetting: boolean }[] {
  return layers
    .filter(({ isBuiltIn, values }) => !isBuiltIn && values.get(...path).entry)
    .map(({ setting, values }) => ({ slot: setting?.whole ?? values.get(...path), isSetting: setting !== undefined }));
}

/** Adds to the user's own document, if it can hold the new values. */
function writeInto(values: Field, fields: Fields): Patch {
  if (isEmptyData(fields)) return [];
  if (!values.entry) return assign(values, callCode("yamlencode", fields));
  const document = values.decoded();
  // An expression that is interpolated into YAML would become a string, and a quote in it would end that string.
  const fits = document.value?.kind === "map" && (document.value.origin?.syntax === "hcl" || isConstant(fields));
  return fits ? assignAll(document, fields) : undefined;
}

function layOver(values: Field, fields: Fields): Patch {
  return wrap(values, (text) => {
    const current = callCode("yamldecode", values.decoded().isAbsent ? callCode("coalesce", text, "{}") : text);
    return callCode("yamlencode", callCode("merge", current, fields));
  });
}
