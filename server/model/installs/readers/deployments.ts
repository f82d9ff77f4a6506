import { boolValue, entry, listValue, mapValue, stringValue, unknown } from "../../../evaluate/build";
import { Field } from "../../../evaluate/field";
import { concatenate, segmentsOf, sketch } from "../../../evaluate/text";
import type { PartialList } from "../../../evaluate/truth";
import type { Entry, Value } from "../../../evaluate/value";
import type { Program } from "../../../facts/component";
import { componentFacts, PROGRAMS } from "../../../facts/components";
import { type KubernetesObject, objectsOf } from "../../kubernetes/objects";
import type { Stack } from "../../stack";
import type { InstallSpec } from "../install";
import { builtIn } from "../values/layers";

const POD = ["spec", "template", "spec"];

/** Deployments that run a known program with no chart. */
export function readDeployments(stack: Stack): PartialList<InstallSpec[]> {
  return objectsOf(stack, "Deployment").map((object) =>
    object
      .at([...POD, "containers"])
      .items()
      .items.flatMap((container) => readContainer(object, container) ?? []),
  );
}

function readContainer(object: KubernetesObject, container: Field): InstallSpec | undefined {
  const image = sketch(container.get("image").value ?? unknown());
  const [, repository = "", tag] = /^(.*?)(?::([^/@:]+))?(?:@.*)?$/.exec(image) ?? [];
  const program = PROGRAMS.find((each) => repository.split("/").at(-1) === each.image);
  if (!program) return undefined;
  const { label, place, declaration, cluster } = object;
  const imageEntries = [entry("repository", stringValue(repository)), ...(tag ? [entry("tag", stringValue(tag))] : [])];
  const values = (): Value =>
    mapValue([
      entry("image", mapValue(imageEntries)),
      ...podValues(object, container, program.component),
      ...flagValues(program, container),
    ]);
  return {
    label,
    place,
    declaration,
    component: program.component,
    via: "manifest",
    // With no selector it is a patch of a Deployment that is written elsewhere.
    isCertain: !object.isPatch && !object.at(["spec", "selector"]).isAbsent,
    cluster,
    release: object.name.value,
    namespace: object.namespace.value,
    workload: { object, container },
    layers: () => [builtIn({ values: Field.of(values(), place) })],
  };
}

function podValues(object: KubernetesObject, container: Field, component: string): Entry[] {
  const pod = (key: string): Field => object.at([...POD, key]);
  const name = pod("serviceAccountName").or(pod("serviceAccount")).value ?? stringValue("default");
  const fields = {
    hostNetwork: pod("hostNetwork"),
    nodeSelector: pod("nodeSelector"),
    replicaCount: object.at(["spec", "replicas"]),
    env: container.get("env"),
    envFrom: object.at(["envFrom"], container),
  };
  const account = (componentFacts(component)?.account?.path ?? ["serviceAccount"]).reduceRight(
    (entries, key) => [entry(key, mapValue(entries))],
    [entry("create", boolValue(false)), entry("name", name)],
  );
  return [...account, ...Object.entries(fields).flatMap(([key, { value }]) => (value ? [entry(key, value)] : []))];
}

/** Flags that no value stands for go to `extraArgs`. */
function flagValues({ flags, lists, defaults }: Program, container: Field): Entry[] {
  const { given, isComplete } = flagsOf(container);
  const values = Object.entries(flags).flatMap(([flag, key]) => {
    const found = given.filter(({ name }) => name === flag).map(({ value }) => value);
    const fallback = Object.hasOwn(defaults, key) ? stringValue(defaults[key] ?? "") : undefined;
    if (lists.includes(key)) return [entry(key, listValue(found, "tuple", isComplete ? [] : [unknown()]))];
    const value = found.at(-1) ?? (isComplete ? fallback : unknown());
    return value ? [entry(key, value)] : [];
  });
  const others = given.filter(({ name }) => !Object.hasOwn(flags, name));
  const extra = others.map(({ name, value }) => concatenate(`--${name}=`, value));
  return [...values, entry("extraArgs", listValue(extra, "tuple", isComplete ? [] : [unknown()]))];
}

export function flagsOf(container: Field): { given: { name: string; value: Value }[]; isComplete: boolean } {
  const lists = [container.get("command").items(), container.get("args").items()];
  const words = lists.flatMap(({ items }) => items.map(({ value }) => value ?? unknown()));
  const given = words.flatMap((word, index) => {
    const [head, ...tail] = segmentsOf(word);
    const [, name, text] = (typeof head === "string" && /^--([\w-]+)(?:=([^]*))?$/.exec(head)) || [];
    if (name === undefined) return [];
    const next = words[index + 1];
    const separate = next && !sketch(next).startsWith("-") ? next : stringValue("true");
    // Kubernetes fills `$(NAME)` from the environment.
    const joined = text?.includes("$(") ? unknown() : concatenate(text ?? "", ...tail);
    return [{ name, value: text === undefined ? separate : { ...joined, origin: word.origin } }];
  });
  const isPlain = words.every((word) => word.kind !== "unknown" && !/\s--/.test(sketch(word)));
  return { given, isComplete: isPlain && lists.every((list) => list.isComplete) };
}
