import { boolValue, entry, fromJson, mapValue, stringValue, unknown } from "../../../evaluate/build";
import { Field } from "../../../evaluate/field";
import { and, or, type PartialList, type Truth } from "../../../evaluate/truth";
import type { Value } from "../../../evaluate/value";
import { EXTERNAL_DNS, ROLE_ANNOTATION } from "../../../facts/components";
import { atLeast } from "../../../facts/version";
import { LABLABS } from "../../../facts/wrappers";
import { clusterNamedBy, clusterReachedBy } from "../../clusters/links";
import { type Stack, subjectOf } from "../../stack";
import { type PublishedCall, publishedCallsOf } from "../../terraform/published";
import { ownRoleArn } from "../account";
import { remoteChart } from "../chart";
import type { InstallSpec } from "../install";
import { builtIn, documentLayer, type Layer, settingMapLayers } from "../values/layers";

export function readLablabs(stack: Stack): PartialList<InstallSpec[]> {
  return publishedCallsOf(stack, "external-dns").map((call) => [readCall(stack, call)]);
}

function readCall(stack: Stack, call: PublishedCall): InstallSpec {
  const { declaration } = call;
  const issuer = declaration.body.get("cluster_identity_oidc_issuer_arn");
  return {
    ...subjectOf(declaration),
    component: EXTERNAL_DNS,
    via: "lablabs",
    isCertain: call.isEnabled === true,
    cluster: clusterNamedBy(stack, issuer) ?? clusterReachedBy(stack, declaration, "helm"),
    chart: remoteChart(
      setting(call, "helm_chart_name"),
      setting(call, "helm_repo_url"),
      setting(call, "helm_chart_version"),
    ),
    release: setting(call, "helm_release_name").value,
    namespace: setting(call, "namespace").value,
    layers: () => [
      ownValues(call),
      documentLayer(call.argument("values")),
      ...settingMapLayers(call.argument("settings")),
      ...settingMapLayers(call.argument("helm_set_sensitive")),
    ],
    slot: { form: "map", field: call.argument("settings") },
    call,
    makesRole: () => or(makes(call, "irsa_role_create", true), makes(call, "pod_identity_role_create", false)),
  };
}

/** From 1.2.1 the variables default to null, and the defaults that count are in the module's locals. */
function setting(call: PublishedCall, name: keyof typeof LABLABS.defaults): Field {
  const field = call.setting(name);
  return field.isAbsent ? field.holding(fromJson(LABLABS.defaults[name])) : field;
}

function makes(call: PublishedCall, flag: string, byDefault: boolean): Truth {
  const needed = ["rbac_create", "service_account_create"].map((name) => call.argument(name).bool(true));
  return and(call.argument(flag).bool(byDefault), ...needed);
}

function ownValues(call: PublishedCall): Layer {
  const followsRelease = call.release && atLeast(call.release.version, LABLABS.accountFollowsReleaseFrom);
  const name = followsRelease
    ? call.argument("service_account_name").or(setting(call, "helm_release_name"))
    : setting(call, "service_account_name");
  const account = [
    entry(
      "create",
      call.argument("service_account_create").or(Field.of(boolValue(true), call.place)).value ?? unknown(),
    ),
    entry("name", name.value ?? unknown()),
    entry("annotations", annotationsOf(call)),
  ];
  const values = mapValue([entry("provider", stringValue("aws")), entry("serviceAccount", mapValue(account))]);
  return builtIn({ values: Field.of(values, call.place) });
}

function annotationsOf(call: PublishedCall): Value {
  const hasRole = makes(call, "irsa_role_create", true);
  return hasRole === false ? mapValue([]) : mapValue([entry(ROLE_ANNOTATION, ownRoleArn(call, hasRole))]);
}
