import { ARGO_SIGNS, argoMistakesOf } from "../../model/gitops/argo/mistakes";
import { NOT_DECRYPTED, undecryptedSecretsOf } from "../../model/gitops/flux/decryption";
import { faultFrom, signOf } from "../mistakes";
import { defineRule } from "../rule";

const example = (repository: string): string => `
  #- catalogue.yaml
  apiVersion: argoproj.io/v1alpha1
  kind: AppProject
  metadata:
    name: books
    namespace: argocd
  spec:
    sourceRepos:
      - ${repository}
    destinations:
      - server: https://kubernetes.default.svc
        namespace: books
  ---
  apiVersion: argoproj.io/v1alpha1
  kind: Application
  metadata:
    name: catalogue
    namespace: argocd
  spec:
    project: books
    source:
      repoURL: https://charts.example.com
      chart: catalogue
      targetRevision: 1.4.0
    destination:
      server: https://kubernetes.default.svc
      namespace: books
`;

export const gitopsSyncBlocked = defineRule({
  id: "gitops-sync-blocked",
  severity: "warning",
  page: () => ({
    summary: "Argo CD or Flux will not sync something, because of another object's settings.",
    why: `An Application may use only the repositories and destinations of its project, and must lie in Argo CD's own namespace. Argo CD
      creates a namespace only with \`CreateNamespace=true\`, and reads a repository's or a cluster's Secret only by its label. Flux
      applies a Secret that SOPS has encrypted only from a Kustomization with \`spec.decryption\`.`,
    exceptions: `Silent when the project is not in the files, and where a global project or a scoped Secret may widen it. A namespace is
      missed only when every object of the cluster was read.`,
    symptoms: [
      signOf(ARGO_SIGNS.repository, "application repo https://charts.example.com is not permitted in project 'books'"),
      signOf(ARGO_SIGNS.destination),
      signOf(ARGO_SIGNS.namespace, 'namespaces "books" not found', "possible"),
      signOf(NOT_DECRYPTED),
    ],
    outsideTheFiles:
      "`argocd app get` and `flux get kustomizations` give the conditions. A project may have been changed by hand.",
    examples: { bad: example("https://git.example.com/books/*"), good: example("https://charts.example.com") },
    references: ["https://argo-cd.readthedocs.io/en/stable/user-guide/projects/"],
  }),
  fixes: {
    "unblock-sync": {
      safety: "unsafe",
      description: "Adds the repository, the sync option or the label, or moves the Application. It is then synced.",
    },
  },
  check: (stack) =>
    [...argoMistakesOf(stack), ...undecryptedSecretsOf(stack)].map((mistake) => faultFrom(mistake, "unblock-sync")),
});
