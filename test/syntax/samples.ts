import fc from "fast-check";

export const SEED = { seed: 20_261_225 };

export const CONFIGURATION = `# 클러스터 😀
module "eks" {
  source  = "terraform-aws-modules/eks/aws" // pinned below
  name    = "\${var.team}-%{ if var.live }prod%{ else }test%{ endif }\\n"
  subnets = [for id, subnet in aws_subnet.this : subnet.id if !subnet.public]
  groups = {
    "general" : { size = var.live ? 3 * 2 : -1, zones = data.zones.all.*.name[0] }
    (var.key) = merge(local.defaults...)
  }
}

/* Two more. */
resource "helm_release" "dns" {
  values = [<<-YAML
    region: \${var.region}
    %{~ for zone in var.zones ~}
    - \${zone}
    %{ endfor }
  YAML
  ]
  lifecycle { ignore_changes = all }
}

locals {
  owners = { for user in var.users[*].name : user.team => user.0... }
}
`;

export const MANIFEST = `# Two documents.
kind: Ingress
metadata: &metadata
  name: "web" # 웹
  labels: { tier: front, ports: [80, 443] }
spec:
  <<: *metadata
  rules:
    - host: 'example.com'
      script: |
        echo # not a comment
---
enabled: yes
`;

export const JSON_CONFIGURATION = JSON.stringify(
  { resource: { aws_subnet: { a: { count: 2, tags: { Name: 'x-${var.names["a"]}' }, depends_on: ["aws_vpc.b"] } } } },
  null,
  "\t",
);

const FRAGMENTS = [..."\"'\n {}[](),.*=:?-!~$%\\#&|>é", "${", "%{", "/*", "<<E\n", "for ", "...", "=>", "1e3", "\r\n"];

export const edit = fc.record({
  at: fc.nat(10_000),
  removed: fc.constantFrom(0, 0, 0, 1, 1, 4, 30),
  inserted: fc.constantFrom("", ...FRAGMENTS),
});

export function applyEdit(text, { at, removed, inserted }) {
  const start = at % (text.length + 1);
  return text.slice(0, start) + inserted + text.slice(start + removed);
}

/** The text after a few edits, or cut short. */
export function damaged(text) {
  return fc.oneof(
    fc.array(edit, { minLength: 1, maxLength: 3 }).map((edits) => edits.reduce(applyEdit, text)),
    fc.nat(text.length).map((length) => text.slice(0, length)),
  );
}

export function slice(text, { start, end }) {
  return text.slice(start, end);
}
