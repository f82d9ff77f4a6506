import { derived, stringValue, unknown } from "../../evaluate/build";
import type { Field } from "../../evaluate/field";
import { concatenate, segmentsOf, textOfValue } from "../../evaluate/text";
import type { Truth } from "../../evaluate/truth";
import type { Value } from "../../evaluate/value";
import type { AccountNaming } from "../../facts/component";
import { componentFacts, EXTERNAL_DNS, ROLE_ANNOTATION } from "../../facts/components";
import { atLeast } from "../../facts/version";
import type { PublishedCall } from "../terraform/published";
import type { Install } from "./install";
import { accountPathOf } from "./own-account";

/** The service account that an install's pods run as. */
export interface InstalledAccount {
  readonly namespace: Value;
  readonly name: Value;
  /** Whether the install makes it. If not, it is made elsewhere, and `roleArn` is absent. */
  readonly isCreated: Truth;
  /** The role annotation, or the add-on's `service_account_role_arn`. */
  readonly roleArn: Field;
  /** The path of that annotation in the values, for `setChartValue`. */
  readonly rolePath: readonly string[];
}

const LONGEST_NAME = 63;

export function accountOf(install: Install): InstalledAccount {
  const { values, addon, component } = install;
  const naming = componentFacts(component)?.account;
  const { former, role } = naming ?? {};
  const isOld = former && install.chart?.version !== undefined && !atLeast(install.chart.version, former.before);
  const usual = isOld ? former.path : (naming?.path ?? ["serviceAccount"]);
  const found = naming ? accountPathOf(install, usual) : usual;
  const path = found ?? usual;
  const account = found ? values.get(...path) : values.get(...path).holding(unknown());
  const isCreated = addon ? true : isCreatedBy(account, naming);
  const given = role && values.get(...role.switch).bool(false) !== false ? values.get(...role.path) : undefined;
  const inherited = former && annotationIn(values.get(...former.path, "annotations"));
  const annotation = [given, inherited].reduce<Field>(
    (field, other) => (other ? field.or(other) : field),
    annotationIn(account.get("annotations")),
  );
  const override = component === EXTERNAL_DNS ? textOr(values.get("namespaceOverride")) : undefined;
  const roleArn = isCreated === false ? annotation.holding(undefined) : annotation;
  return {
    namespace: override ?? install.namespace,
    name: textOr(account.get("name")) ?? (naming ? defaultName(install, naming, isCreated) : unknown()),
    isCreated,
    roleArn: addon ? addon.setting("service_account_role_arn").or(roleArn) : roleArn,
    rolePath: [...path, "annotations", ROLE_ANNOTATION],
  };
}

/** Where the user's own values give the account another name than it would have. */
export function renamingOf(install: Install): Field | undefined {
  const naming = componentFacts(install.component)?.account;
  const path = [...(naming?.path ?? ["serviceAccount"]), "name"];
  const name = install.values.get(...path);
  const isUsers = install.layers.some(
    ({ values, isBuiltIn }) => !isBuiltIn && values.get(...install.prefix, ...path).isSet,
  );
  return isUsers && !(naming && name.is(defaultName(install, naming, true))) ? name : undefined;
}

/** The ARN of the role that a wrapper module makes. Its `reference` leads to the call. */
export function ownRoleArn({ declaration }: PublishedCall, isMade: Truth, within: readonly string[] = []): Value {
  return isMade
    ? { kind: "unknown", reference: { target: declaration, path: [...within, "iam_role_arn"] } }
    : unknown();
}

/** With a chart that is not known, values that name and annotate the account rely on its being made. */
function isCreatedBy(account: Field, naming: AccountNaming | undefined): Truth {
  const create = account.get("create");
  const isDescribed = account.get("name").isSet && account.get("annotations").isSet;
  return create.isAbsent && !naming && !isDescribed ? undefined : create.bool(true);
}

/** A `set` name with bare dots nests the key. It still shows which role was meant, and is a fault of its own. */
function annotationIn(annotations: Field): Field {
  const annotation = annotations.get(ROLE_ANNOTATION).or(annotations.get(...ROLE_ANNOTATION.split(".")));
  return annotation
    .or(annotations.get("eks.amazonaws", "com/role-arn"))
    .or(annotations.get("eks", "amazonaws.com/role-arn"));
}

function defaultName(install: Install, naming: AccountNaming, isCreated: Truth): Value {
  if (naming.name !== undefined) return stringValue(naming.name);
  if (isCreated === undefined) return unknown();
  if (!isCreated) return stringValue("default");
  if (naming.unless?.some((path) => install.values.get(...path.split(".")).isSet !== false)) return unknown();
  return naming.suffix ? concatenate(fullName(install, naming), naming.suffix) : fullName(install, naming);
}

function fullName({ values, release, chart, component, prefix }: Install, { stem, longest }: AccountNaming): Value {
  const override = textOr(values.get("fullnameOverride"));
  if (override) return truncated(override, longest);
  const name = textOr(values.get("nameOverride")) ?? stringValue(stem ?? prefix.at(-1) ?? chart?.name ?? component);
  const text = textOfValue(name);
  const isInRelease = segmentsOf(release).some(
    (segment) =>
      typeof segment === "string" && text !== undefined && (stem ? segment === text : segment.includes(text)),
  );
  if (isInRelease) return truncated(release, longest);
  const isDecided = text !== undefined && textOfValue(release) !== undefined;
  return isDecided ? truncated(concatenate(release, "-", name), longest) : derived("fullname", release, name);
}

function truncated(name: Value, longest = LONGEST_NAME): Value {
  const text = textOfValue(name);
  if (text === undefined || text.length <= longest) return name;
  return stringValue(text.slice(0, longest).replace(/-$/, ""));
}

/** As Helm's `default` does, takes the empty string for nothing. */
function textOr(field: Field): Value | undefined {
  return field.isSet === false ? undefined : field.value;
}
