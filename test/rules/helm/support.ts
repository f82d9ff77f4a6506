/** A release of a chart. The body's lines are indented as they should be in the block. */
export function release(label, chart, version, body = "") {
  const repositories = {
    "aws-load-balancer-controller": "https://aws.github.io/eks-charts",
    "external-dns": "https://kubernetes-sigs.github.io/external-dns",
  };
  const lines = body.replace(/^\n/, "").split("\n");
  const indent = Math.min(...lines.filter((line) => line.trim()).map((line) => line.search(/\S/)));
  return [
    `resource "helm_release" "${label}" {`,
    `  name       = "${label}"`,
    `  repository = "${repositories[chart] ?? "https://charts.example.com"}"`,
    `  chart      = "${chart}"`,
    ...(version ? [`  version    = "${version}"`] : []),
    ...(body ? ["", ...lines.map((line) => line && `  ${line.slice(indent)}`)] : []),
    "}",
  ].join("\n");
}

export const controller = (body, version = "1.13.0") => release("lb", "aws-load-balancer-controller", version, body);
export const dns = (body, version = "1.19.0", label = "dns") => release(label, "external-dns", version, body);

/** Marks the header of the fixture's first block. */
export function marked(block, expectation) {
  const [header, ...rest] = block.split("\n");
  return [header, `#${"^".repeat(header.length - 3)} ${expectation}`, ...rest].join("\n");
}
