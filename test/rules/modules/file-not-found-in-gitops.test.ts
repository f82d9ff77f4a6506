import { fileNotFound } from "../../../server/rules/modules/file-not-found";
import { testRule } from "../../support/rules";

const WEB =
  "#- k8s/base/kustomization.yaml\nresources: [service.yaml]\n#- k8s/base/service.yaml\n{ apiVersion: v1, kind: Service }";
const flux = (path, source = "flux-system", mark = "") => `
  #- clusters/a/apps.yaml
  apiVersion: kustomize.toolkit.fluxcd.io/v1
  kind: Kustomization
  metadata: { name: apps }
  spec:
    sourceRef: { kind: GitRepository, name: ${source} }
    path: ${path}
  ${mark}`;

testRule(fileNotFound, {
  "is silent in a folder that is meant to be copied over another": {
    "apps/web/base/kustomization.yaml": "resources: []\n",
    "apps/web/live/kustomization.yaml": "resources: [../base]\n",
    "answers/apps/web/live/kustomization.yaml": "resources: [../base]\nnamespace: web\n",
  },
  "reports a base, and corrects its name": {
    files: [
      WEB,
      `
      #- k8s/prod/kustomization.yaml
      resources:
        - ../bsae
      #   ^^^^^^^ warning: k8s/bsae does not exist, so Kustomize will fail to build k8s/prod. Did you mean`,
    ],
    fixed: { "correct-path": { "k8s/prod/kustomization.yaml": "- ../base" } },
  },
  "reports a folder with no kustomization, a patch and a generator's file": `
    #- k8s/plain/a.txt
    A note.
    #- k8s/prod/kustomization.yaml
    resources: [../plain]
    #           ^^^^^^^^ warning: k8s/plain/kustomization.yaml does not exist
    #- k8s/qa/kustomization.yaml
    patches: [{ path: gone.yaml }]
    #                 ^^^^^^^^^ warning
    #- k8s/dev/kustomization.yaml
    configMapGenerator: [{ name: a, files: [a=lost.txt] }]
    #                                       ^^^^^^^^^^ warning: k8s/dev/lost.txt`,
  "is silent on what git ignores, on a placeholder, and in a template": `
    #- .gitignore
    *.env
    #- k8s/kustomization.yaml
    resources: ["\${APP}.yaml"]
    configMapGenerator: [{ name: a, envs: [local.env] }]
    #- template/kustomization.yaml
    resources: [../cluster-name]`,
  "reports a path of Flux": [
    WEB,
    flux("./k8s/prod", "flux-system", "#       ^^^^^^^^^^ warning: Flux will apply nothing"),
  ],
  "is silent on a path of another source": [WEB, flux("./k8s/prod", "other")],
  "is silent where not even the first folder is here": [WEB, flux("./apps/prod")],
});
