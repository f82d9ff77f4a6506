import { isJson } from "../../../common/json";
import type { Field } from "../../../evaluate/field";
import { nearestSpelling } from "../../../facts/nearest";
import { finalTextOf } from "../../../schema/mismatch";
import { installsOf } from "../../installs/installs";
import type { KubernetesObject } from "../../kubernetes/objects";
import { appliedObjectsOf } from "../../kubernetes/workloads";
import type { Mistake } from "../../mistake";
import type { Stack } from "../../stack";
import { SECRET_TYPE } from "./cluster-secret";
import { argoNamespaceOf } from "./installation";

const SECRET_TYPES = ["cluster", "repository", "repo-creds", "repository-write", "repo-write-creds", "scm-creds"];

/** Secrets for a cluster or a repository that Argo CD does not read. */
export function secretMistakesOf(stack: Stack): Mistake[] {
  return [...unlabelledSecrets(stack), ...appliedObjectsOf(stack, "Secret").flatMap(unreadableSecret)];
}

export function dataOf({ body }: KubernetesObject): Field {
  return body.get("stringData").or(body.get("data"));
}

function unlabelledSecrets(stack: Stack): Mistake[] {
  if (installsOf(stack, "argo-cd").items.length === 0) return [];
  return appliedObjectsOf(stack, "Secret").flatMap((subject): Mistake | [] => {
    const has = (key: string): boolean => dataOf(subject).get(key).entry?.written !== undefined;
    const isRepository = has("url") && ["sshPrivateKey", "type", "githubAppID", "enableOCI"].some(has);
    const type = isRepository ? "repository" : has("server") && has("config") ? "cluster" : undefined;
    const at = subject.at(["metadata", "labels"]).get(SECRET_TYPE);
    if (!type || !at.isAbsent || !subject.namespace.is(argoNamespaceOf(stack) ?? "argocd")) return [];
    const problem = `describes a ${type} and lacks the label ${SECRET_TYPE}, so Argo CD does not read it`;
    return { subject, field: subject.name, problem, cure: { at, set: type } };
  });
}

function unreadableSecret(subject: KubernetesObject): Mistake[] {
  const field = subject.at(["metadata", "labels"]).get(SECRET_TYPE);
  const type = finalTextOf(field);
  if (type !== undefined && !SECRET_TYPES.includes(type)) {
    const meant = /^(repo|git|helm)$/.test(type) ? "repository" : nearestSpelling(type, SECRET_TYPES);
    return meant === undefined
      ? []
      : [
          {
            subject,
            field,
            problem: `has the type "${type}", which Argo CD does not know, so it does not read it`,
            cure: { set: meant },
          },
        ];
  }
  const config = subject.isTyped ? dataOf(subject).get("config") : subject.body.get("stringData", "config");
  const text = type === "cluster" ? config.string() : undefined;
  if (text === undefined || /\$|\{\{|<|^ENC/.test(text) || isJson(text)) return [];
  return [
    {
      subject,
      field: config,
      isInKey: true,
      problem: "has a config that is not valid JSON, so Argo CD does not register the cluster",
    },
  ];
}
