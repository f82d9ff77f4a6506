import { memoised } from "../../common/memo";
import type { Field } from "../../evaluate/field";
import type { Declaration } from "../../evaluate/module";
import { PartialList } from "../../evaluate/truth";
import { clusterReachedBy } from "../clusters/links";
import { cached, type Stack } from "../stack";
import { hiddenIn, resourcesWhere } from "../terraform/declarations";
import { type Document, itemsOf, writtenDocumentsOf } from "./documents";
import type { KubernetesObject } from "./objects";

/** Those that need no GitOps tool to be rendered. */
export const writtenObjectsOf = cached((stack: Stack): PartialList<KubernetesObject> => {
  const typed = resourcesWhere(stack, ({ type }) => type.startsWith("kubernetes_")).flatMap(
    (resource) => typedObject(stack, resource) ?? [],
  );
  const isHidden = hiddenIn(stack).some(({ kind, label }) => kind === "resource" && label?.startsWith("kubernetes_"));
  return PartialList.concat([writtenDocumentsOf(stack).flatMap(manifestObjects), new PartialList(typed, !isHidden)]);
});

export function manifestObjects(document: Document): PartialList<KubernetesObject> {
  return itemsOf(document).map(({ body, cluster, declaration, namespace, isPatch = false }) => {
    const at = (path: readonly string[], from = body): Field => from.get(...path);
    const [kind = "", name] = [body.get("kind").string(), at(["metadata", "name"])];
    const label = `${kind} ${name.string() ?? declaration?.address ?? "…"}`;
    return {
      ...metadataOf(at),
      ...(namespace?.isAbsent === false && { namespace }),
      kind,
      label,
      place: name.place,
      declaration,
      cluster,
      isTyped: false,
      isPatch,
      body,
      at,
    };
  });
}

function typedObject(stack: Stack, declaration: Declaration): KubernetesObject | undefined {
  const kind = kindOfType(declaration.type);
  if (kind === undefined) return undefined;
  const { body, address: label, place } = declaration;
  const at = (path: readonly string[], from = body): Field => path.reduce(typedChild, from);
  const cluster = clusterReachedBy(stack, declaration, "kubernetes");
  return { ...metadataOf(at), kind, label, place, declaration, cluster, isTyped: true, isPatch: false, body, at };
}

const kindOfType = memoised((resourceType) => {
  const type = /^kubernetes_(\w+?)(?:_v\d(?:beta\d)?)?$/.exec(resourceType)?.[1];
  if (type === undefined || /^(manifest|annotations|labels|env|node_taint)$|_data$/.test(type)) return undefined;
  return type
    .replace("daemonset", "daemon_set")
    .replace("csi", "CSI")
    .replace(/(?:^|_)(\w)/g, (_, letter: string) => letter.toUpperCase());
});

/** The provider writes keys in snake case, and a list as repeated blocks with a singular name. A plain map's stay as they are. */
const spellingsOf = memoised((key) => {
  const snake = key.replace(/[A-Z]+/g, (letters) => `_${letters.toLowerCase()}`);
  return { snake, others: [...(key === snake ? [] : [key]), ...(snake.endsWith("s") ? [snake.slice(0, -1)] : [])] };
});

function typedChild(holder: Field, key: string): Field {
  const parent = holder.value?.kind === "list" ? holder.get(0) : holder;
  const { snake, others } = spellingsOf(key);
  let field = parent.get(snake);
  // This test does not evaluate the field, so typing into its value does not make the object stale.
  if ((field.entry?.written && others.every((other) => !parent.get(other).entry)) || parent.isAbsent) return field;
  for (const other of others) field = field.or(parent.get(other));
  // A volume's source has a block of its own.
  return key === "csi" ? field.or(parent.block("persistent_volume_source").get(key)) : field;
}

function metadataOf(
  at: KubernetesObject["at"],
): Pick<KubernetesObject, "apiVersion" | "name" | "namespace" | "annotations"> {
  const metadata = at(["metadata"]);
  return {
    apiVersion: at(["apiVersion"]),
    name: at(["name"], metadata),
    namespace: at(["namespace"], metadata),
    annotations: at(["annotations"], metadata),
  };
}
