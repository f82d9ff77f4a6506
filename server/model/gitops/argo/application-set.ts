import { mapValue } from "../../../evaluate/build";
import { decode } from "../../../evaluate/decode";
import type { Field } from "../../../evaluate/field";
import { entriesOf } from "../../../evaluate/inspect";
import { sketch } from "../../../evaluate/text";
import type { Value } from "../../../evaluate/value";
import { LIMITS } from "../../../facts/limits";
import { overlay } from "../../installs/values/merge";
import type { KubernetesObject } from "../../kubernetes/objects";
import type { Context, Rendering, Source } from "../tool";
import { keyOf, routed } from "./application";
import { type Element, elementsOf, type Generation, kindIn, type Unexpanded } from "./generators";
import type { Application } from "./part";
import { registrationsIn } from "./registrations";
import { type Templating, templatingOf } from "./templating";

const STILL = "Only what the template fixes is checked, and nothing is reported as missing from its cluster.";

const NOTICES: Readonly<Record<Unexpanded, (kind: string) => string>> = {
  "no-cluster": () =>
    `A cluster generator may select clusters whose Secrets are not in the files. For those, only what the template fixes is checked. A cluster Secret in Terraform or YAML would give their labels and annotations.`,
  "other-repository": () =>
    `The paths of this git generator are not known, or not found in this repository. ${STILL} Check the repository that holds them too.`,
  remote: (kind) => `The ${kind} generator asks a service, so its Applications are not known. ${STILL}`,
  unknown: () => `This generator is not known in full, so some of its Applications may not be. ${STILL}`,
  limit: () =>
    `This generator makes more than the limit of ${LIMITS.expansion} Applications. The rest are not checked.`,
};

export function followApplicationSet(object: KubernetesObject): Source {
  const { label, place, declaration, cluster } = object;
  const readsClusters = hasClusterGenerator(object.body.get("spec", "generators"));
  return {
    key: keyOf(object),
    subject: { label, place, declaration },
    via: "argo-cd",
    cluster,
    readsClusters,
    isReady: (context) => !readsClusters || registrationsIn(context).length > 0,
    render: (context) => expand(object, context),
  };
}

function hasClusterGenerator(generators: Field): boolean {
  const kinds = generators.items().items.map(kindIn);
  return kinds.some((kind) => kind.name === "clusters" || hasClusterGenerator(kind.get("generators")));
}

function expand(object: KubernetesObject, context: Context): Rendering {
  const spec = object.body.get("spec");
  const unexpanded = new Map<Unexpanded, Field>();
  const generation: Generation = {
    context,
    object,
    templating: templatingOf(spec),
    registrations: registrationsIn(context),
    noteUnexpanded: (generator, reason) => unexpanded.set(reason, unexpanded.get(reason) ?? generator),
  };
  const generators = spec.get("generators").items();
  if (!generators.isComplete) generation.noteUnexpanded(spec.get("generators"), "unknown");
  const applications = generators.items.flatMap((item, position) => {
    const template = templateOf(spec, kindIn(item));
    return elementsOf(item, generation).map((element, index) =>
      generated(generation, template, element, `${keyOf(object)} ${position} ${index}`),
    );
  });
  for (const [reason, { keyPlace, name = "" }] of unexpanded) context.noteUnresolved(keyPlace, NOTICES[reason](name));
  const renderings = applications.map((application) => routed(application, context));
  return {
    sources: renderings.flatMap(({ sources = [] }) => sources),
    isComplete: unexpanded.size === 0 && renderings.every(({ isComplete }) => isComplete),
  };
}

/** A generator's own template wins, except for what it leaves empty. */
function templateOf(spec: Field, generator: Field): Field {
  const [template, own] = [spec.get("template"), generator.get("template").value];
  return own?.kind === "map" ? template.holding(overlay(template.value, withoutEmpty(own))) : template;
}

function withoutEmpty(value: Value): Value {
  if (value.kind !== "map") return value;
  const isEmpty = (inner: Value): boolean =>
    inner.kind === "null" || (inner.kind === "list" ? inner.items.length === 0 : sketch(inner) === "");
  const entries = entriesOf(value)
    .filter((entry) => !isEmpty(entry.value))
    .map(({ key, value: inner, written }) => ({ key, value: withoutEmpty(inner), written }));
  return { ...mapValue(entries, "object", value.rest), origin: value.origin };
}

function generated({ object, templating }: Generation, template: Field, element: Element, key: string): Application {
  const filled = template.value && templating.fill(template.value, element.parameters);
  const body = template.holding(patched(filled, object.body.get("spec", "templatePatch"), templating, element));
  const name = body.get("metadata", "name");
  const label = name.string() === undefined ? object.label : `Application ${name.string() ?? ""}`;
  const subject = { label, place: object.place, declaration: object.declaration };
  return { object, subject, key, name, spec: body.get("spec"), element };
}

/** No list of an Application has a merge key, so its strategic merge patch merges maps and replaces the rest. */
function patched(
  application: Value | undefined,
  patch: Field,
  templating: Templating,
  { parameters }: Element,
): Value | undefined {
  if (!patch.value || patch.isSet === false) return application;
  const text = patch.string();
  // A condition that is not known would open the whole spec, though most patches only set how to sync.
  const setsOnlyPolicy =
    text !== undefined && /syncPolicy|ignoreDifferences|metadata/.test(text) && !/source|destination|name:/.test(text);
  const laid = setsOnlyPolicy ? undefined : decode(templating.fill(patch.value, parameters));
  return !laid || laid.kind === "null" ? application : overlay(application, laid);
}
