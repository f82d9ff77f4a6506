import type { AnnotationFamily } from "./annotations";
import { ACTION, CONDITIONS } from "./traffic/actions";
import { attributesOf } from "./traffic/attributes";
import { each, type Format, type Formats, integer, listed, matching, oneOf, parseJson } from "./traffic/formats";

/** The protocol of each port in `listen-ports`, or undefined if the controller rejects the text. */
export function listenersIn(text: string): ReadonlyMap<number, string> | undefined {
  const list = parseJson(text);
  if (!Array.isArray(list) || list.length === 0) return undefined;
  const listeners = new Map<number, string>();
  for (const item of list as unknown[]) {
    if (typeof item !== "object" || Array.isArray(item)) return undefined;
    for (const [protocol, port] of Object.entries(item ?? {})) {
      if (!/^HTTPS?$/.test(protocol) || typeof port !== "number" || !PORT.accepts(String(port))) return undefined;
      listeners.set(port, protocol);
    }
  }
  return listeners;
}

const LISTENERS: Format = {
  expected: 'a JSON list such as [{"HTTP": 80}, {"HTTPS": 443}]',
  accepts: (text) => listenersIn(text) !== undefined,
  meant(text) {
    const pair = /["']?(https?)["']?\s{0,9}[:=]\s{0,9}["']?(\d+)["']?/gi;
    const pairs = [...text.matchAll(pair)].map(([, protocol = "", port]) => `{"${protocol.toUpperCase()}": ${port}}`);
    const rewritten = `[${pairs.join(", ")}]`;
    return /^[\s[\]{},]*$/.test(text.replace(pair, "")) && listenersIn(rewritten) ? rewritten : undefined;
  },
};

const PORT = integer(1, 65535, "a port number");
const COUNT = integer(-(2 ** 31), 2 ** 31 - 1, "a whole number");
const FLAG: Format = {
  ...matching(/^([1tT0fF]|true|TRUE|True|false|FALSE|False)$/, '"true" or "false"'),
  choices: ["true", "false"],
};
const PAIRS = matching(/^[\s,]*$|^[\s,]*[^\s,=][^,=]*=/, "a list of key=value pairs");
const JSON_TEXT: Format = { expected: "JSON", accepts: (text) => parseJson(text) !== undefined };
const NAME = matching(
  /^(?!internal-|-)[A-Za-z\d-]{0,32}(?<!-)$/,
  'at most 32 characters long, of letters, digits and inner "-", and not start with "internal-"',
  (text) => text.replace(/[_.]/g, "-"),
);
const TTL = matching(
  /^\+?(\d+|((\d+(\.\d*)?|\.\d+)(ns|us|µs|ms|s|m|h))+)$/,
  "a number of seconds or a duration such as 5m",
);
const GROUP = matching(
  /^([a-z\d][a-z\d.-]{0,61})?[a-z\d]$/,
  'at most 63 lower-case letters, digits, "-" and "."',
  (text) => text.toLowerCase().replace(/[_ ]/g, "-"),
);

const CERTIFICATES = listed(
  /^arn:[\w-]+:(?:acm:[^:]+:[^:]*:certificate|iam::[^:]*:server-certificate)\/\S+$|x{4}|\.{3}|\*{3}/i,
  "the ARN of a certificate",
);
const TLS_POLICY = matching(
  /^(?:ELBSecurityPolicy-\S+)?$/,
  "the name of a policy, which starts with ELBSecurityPolicy-",
);
const RANGES = listed(/^(?:\d{1,3}(?:\.\d{1,3}){3}|[\da-f:]+)\/\d{1,3}$|x/i, "CIDR blocks with commas between them");
const IDS = listed(/^(?![["'])(?!.*(?:subnet|sg)-[\da-f]{8,}[\s;]+\S)/, "ids or names with commas between them");
const CODES = listed(/^(?:\d\d?|[2-4]\d\d)(?:-(?:\d\d?|[2-4]\d\d))?$/, "codes or ranges from 200 to 499");

const SCHEME = oneOf("internal", "internet-facing");
const NLB = "aws-load-balancer-";

/** Sources: `pkg/ingress` and `pkg/service` of the controller 3.5.0, and `source/annotations` of external-dns 0.22.0. */
const FORMATS: Readonly<Record<AnnotationFamily, Formats>> = {
  ingress: {
    ...each(SCHEME, "scheme frontend-nlb-scheme"),
    ...each(oneOf("HTTP", "HTTPS"), "backend-protocol healthcheck-protocol"),
    ...each(integer(2, 10), "healthy-threshold-count unhealthy-threshold-count"),
    ...each(IDS, "subnets security-groups"),
    "healthcheck-interval-seconds": integer(5, 300),
    "healthcheck-timeout-seconds": integer(2, 120),
    "healthcheck-path": matching(/^\//, 'a path that starts with "/"', (text) =>
      /^\w[^:]*$/.test(text) ? `/${text}` : text,
    ),
    "success-codes": CODES,
    "certificate-arn": CERTIFICATES,
    "ssl-policy": TLS_POLICY,
    "inbound-cidrs": RANGES,
    "wafv2-acl-arn": matching(
      /^(?:none|arn:[\w-]+:wafv2:[^:]+:[^:]*:regional\/webacl\/.+)?$|x{4}/i,
      "the ARN of a regional web ACL",
    ),
    "load-balancer-attributes": attributesOf("load balancer"),
    "target-group-attributes": attributesOf("target group"),
    "actions.": ACTION,
    "conditions.": CONDITIONS,
    ...each(
      FLAG,
      "shield-advanced-protection manage-backend-security-group-rules enable-frontend-nlb use-regex-path-match",
    ),
    ...each(PAIRS, "tags target-node-labels"),
    ...each(JSON_TEXT, "transforms. auth-idp-oidc"),
    "auth-idp-cognito": {
      expected: "JSON whose userPoolDomain is a domain or its prefix, with no scheme",
      accepts: (text) => JSON_TEXT.accepts(text) && !/"userPoolDomain"\s*:\s*"https?:/i.test(text),
    },
    "target-type": oneOf("instance", "ip"),
    "ip-address-type": oneOf("ipv4", "dualstack", "dualstack-without-public-ipv4"),
    "backend-protocol-version": oneOf("HTTP1", "HTTP2", "GRPC"),
    "auth-type": oneOf("none", "cognito", "oidc"),
    "listen-ports": LISTENERS,
    "ssl-redirect": PORT,
    "group.name": GROUP,
    "group.order": integer(-1000, 1000),
    "load-balancer-name": NAME,
  },
  // Only what the cloud provider, which takes the Services that the controller leaves, does not read more loosely.
  service: {
    ...each(COUNT, "interval timeout healthy-threshold unhealthy-threshold", `${NLB}healthcheck-`),
    [`${NLB}scheme`]: SCHEME,
    [`${NLB}nlb-target-type`]: oneOf("instance", "ip"),
    [`${NLB}ip-address-type`]: oneOf("ipv4", "dualstack"),
    [`${NLB}attributes`]: attributesOf("load balancer"),
    [`${NLB}target-group-attributes`]: attributesOf("target group"),
    [`${NLB}type`]: {
      ...matching(/^(?:nlb|nlb-ip|external|classic|clb|elb|)$/i, '"external", "nlb" or "nlb-ip"'),
      choices: ["external", "nlb", "nlb-ip"],
      effect: "the Service gets the default kind of load balancer",
    },
    [`${NLB}proxy-protocol`]: matching(/^\*?$/, '"*"', (text) => text.replace(/^true$/, "*")),
    [`${NLB}ssl-cert`]: CERTIFICATES,
    [`${NLB}ssl-negotiation-policy`]: TLS_POLICY,
    [`${NLB}subnets`]: IDS,
    [`${NLB}eip-allocations`]: listed(/^eipalloc-\S+$/, "the allocation ids of Elastic IPs"),
    [`${NLB}alpn-policy`]: oneOf("None", "HTTP1Only", "HTTP2Only", "HTTP2Preferred", "HTTP2Optional"),
    "load-balancer-source-ranges": RANGES,
    [`${NLB}name`]: NAME,
  },
  "external-dns": {
    ttl: TTL,
    hostname: matching(
      /^(?!.*\.[a-z]{2,9}[ ;]{1,9}[\w*])[^:/]*$/,
      "names with no scheme, port or path, and commas between them",
      (text) => text.replace(/https?:\/\/|\/$/g, "").replace(/(?<=\w)[ ;]{1,9}(?=[\w*])/g, ","),
    ),
    "ingress-hostname-source": {
      ...matching(/^(?:annotation|defined-hosts)-only$/i, '"annotation-only" or "defined-hosts-only"'),
      choices: ["annotation-only", "defined-hosts-only"],
      effect: "it gets no record",
    },
  },
};

/** The name comes without its prefix. */
export function formatOf(family: AnnotationFamily, name: string): Format | undefined {
  const stem = name.slice(0, name.indexOf(".") + 1);
  return Object.entries(FORMATS[family]).find(([key]) => key === name || key === stem)?.[1];
}

/** The items of an annotation that is a list with commas. */
export function itemsIn(text: string): string[] {
  return text.split(",").flatMap((item) => item.trim() || []);
}

export function pairsIn(text: string): Map<string, string> {
  return new Map(
    itemsIn(text).map((item) => {
      const [key = "", ...value] = item.split("=");
      return [key.trim(), value.join("=").trim()];
    }),
  );
}
