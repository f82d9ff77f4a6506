import type { Json } from "../../server/common/json";
import type { TableData } from "../../server/facts/table";
import { atLeast } from "../../server/facts/version";
import { Checkout, type Files } from "./checkout";
import { buildTable, Snapshot } from "./history";
import { stringsAt } from "./json";
import { captures } from "./text";

interface Program {
  readonly repository: string;
  readonly since: string;
  readonly paths: RegExp;
  readonly read: (snapshot: Snapshot, files: Files) => void;
}

export const PROGRAMS: Readonly<Record<string, Program>> = {
  controller: {
    repository: "kubernetes-sigs/aws-load-balancer-controller",
    since: "2.0.0",
    paths: /^(pkg\/annotations\/constants\.go|docs\/guide\/\w+\/annotations\.md|docs\/install\/iam_policy\.json)$/,
    read: readController,
  },
  "cloud-provider": {
    repository: "kubernetes/cloud-provider-aws",
    since: "1.22.0",
    paths: /^pkg\/providers\/v1\/\w+(?<!_test)\.go$/,
    read: readCloudProvider,
  },
  "external-dns": {
    repository: "kubernetes-sigs/external-dns",
    since: "0.7.0",
    paths: /^source\/.*(?<!_test)\.go$/,
    read: readExternalDns,
  },
};

export function programTable(folder: string, { repository, since, paths, read }: Program): TableData {
  const checkout = new Checkout(folder, repository);
  const tags = checkout.releaseTags("v").filter(({ version }) => atLeast(version, since));
  const snapshots = tags.map((tag) => {
    const snapshot = new Snapshot(tag.version);
    read(snapshot, checkout.files(tag, paths));
    return snapshot;
  });
  return buildTable([checkout.sourceOf(tags)], snapshots);
}

const serviceAnnotation = /"service\.beta\.kubernetes\.io\/([\w.-]+)"/g;

function readController(snapshot: Snapshot, files: Files): void {
  const constants = files.get("pkg/annotations/constants.go") ?? "";
  // The constants lack the names that end freely, such as `actions.${name}`.
  const guides = [...files].flatMap(([path, text]) => (path.endsWith(".md") ? text : [])).join("\n");
  snapshot.addNames("ingress annotations", [
    ...captures(constants, /\bIngress\w*Suffix\w+\s*= "([^"]+)"/g),
    ...captures(guides, /alb\.ingress\.kubernetes\.io\/([\w-]+\.)\$\{/g),
  ]);
  snapshot.addNames("service annotations", [
    ...captures(constants, /\bSvc\w*Suffix\w+\s*= "([^"]+)"/g),
    ...captures(constants, serviceAnnotation),
    ...captures(guides, /service\.beta\.kubernetes\.io\/([\w-]+\.)\$\{/g),
  ]);
  const policy = JSON.parse(files.get("docs/install/iam_policy.json") ?? "null") as Json;
  snapshot.addNames("actions", stringsAt(policy, "Statement", "Action"));
}

function readCloudProvider(snapshot: Snapshot, files: Files): void {
  snapshot.addNames("service annotations", captures([...files.values()].join("\n"), serviceAnnotation));
}

function readExternalDns(snapshot: Snapshot, files: Files): void {
  const code = [...files.values()].join("\n").replace(/^\s*\/\/.*$/gm, "");
  const prefix = /(?:Prefix|[hH]ostname\w*Key)\s*= "(external-dns[\w.]+\/)(?:hostname)?"/g;
  snapshot.addNames("annotation prefix", captures(code, prefix));
  snapshot.addNames("annotations", captures(code, /(?:"external-dns[\w.]+\/|AnnotationKeyPrefix \+ ")([\w-]+)"/g));
}
