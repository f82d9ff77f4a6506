export interface NamedRule {
  readonly protocol: string;
  readonly from: number;
  readonly to: number;
}

const tcp = (from: number, to = from): NamedRule => ({ protocol: "tcp", from, to });

/** Those seen on clusters and nodes. Source: `rules.tf` of terraform-aws-modules/terraform-aws-security-group v5.3.1. */
const NAMED_RULES = new Map<string, NamedRule>([
  ["all-all", { protocol: "-1", from: -1, to: -1 }],
  ["all-icmp", { protocol: "icmp", from: -1, to: -1 }],
  ["all-tcp", tcp(0, 65535)],
  ["all-udp", { protocol: "udp", from: 0, to: 65535 }],
  ["dns-tcp", tcp(53)],
  ["dns-udp", { protocol: "udp", from: 53, to: 53 }],
  ["http-80-tcp", tcp(80)],
  ["http-8080-tcp", tcp(8080)],
  ["https-443-tcp", tcp(443)],
  ["https-8443-tcp", tcp(8443)],
  ["kubernetes-api-tcp", tcp(6443)],
  ["mysql-tcp", tcp(3306)],
  ["nfs-tcp", tcp(2049)],
  ["postgresql-tcp", tcp(5432)],
  ["rdp-tcp", tcp(3389)],
  ["redis-tcp", tcp(6379)],
  ["ssh-tcp", tcp(22)],
]);

/** What a rule name of the security-group module stands for. */
export function namedRule(name: string): NamedRule | undefined {
  return NAMED_RULES.get(name);
}
