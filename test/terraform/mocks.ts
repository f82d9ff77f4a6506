import { ACCOUNT, ISSUER, sampleValue } from "./inputs";

const ROLE = `arn:aws:iam::${ACCOUNT}:role/example`;
const POLICY = JSON.stringify({ Version: "2012-10-17", Statement: [] });
const SUBNETS = ["subnet-0123456789abcdef0", "subnet-0123456789abcdef1", "subnet-0123456789abcdef2"];

/**
 * What data sources answer where a mock's random text or empty list would not do. Resources get nothing, so what
 * they compute stays unknown, and Terraform itself decides which data sources wait until apply.
 */
const ANSWERS = {
  aws: {
    aws_acm_certificate: { arn: `arn:aws:acm:eu-west-1:${ACCOUNT}:certificate/example` },
    aws_ami: { id: "ami-0123456789abcdef0", image_id: "ami-0123456789abcdef0" },
    aws_availability_zones: {
      names: ["eu-west-1a", "eu-west-1b", "eu-west-1c"],
      zone_ids: ["euw1-az1", "euw1-az2", "euw1-az3"],
    },
    aws_caller_identity: { account_id: ACCOUNT, id: ACCOUNT, arn: ROLE },
    aws_eks_addon_version: { version: "v1.0.0-eksbuild.1" },
    aws_eks_cluster: {
      arn: `arn:aws:eks:eu-west-1:${ACCOUNT}:cluster/example`,
      version: "1.34",
      certificate_authority: [{ data: btoa("certificate") }],
      identity: [{ oidc: [{ issuer: `https://${ISSUER}` }] }],
    },
    aws_iam_openid_connect_provider: { arn: `arn:aws:iam::${ACCOUNT}:oidc-provider/${ISSUER}`, url: ISSUER },
    aws_iam_policy: { arn: `arn:aws:iam::${ACCOUNT}:policy/example`, policy: POLICY },
    aws_iam_policy_document: { json: POLICY, minified_json: POLICY },
    aws_iam_role: { arn: ROLE },
    aws_iam_session_context: { issuer_arn: ROLE },
    aws_partition: { id: "aws", partition: "aws", dns_suffix: "amazonaws.com" },
    aws_region: { id: "eu-west-1", name: "eu-west-1", region: "eu-west-1" },
    aws_route53_zone: { arn: "arn:aws:route53:::hostedzone/Z0EXAMPLE" },
    aws_subnet: { cidr_block: "10.0.0.0/20" },
    aws_subnets: { ids: SUBNETS },
    aws_vpc: { cidr_block: "10.0.0.0/16" },
  },
  http: { http: { response_body: POLICY, body: POLICY } },
  tls: { tls_certificate: { certificates: [{ sha1_fingerprint: "0".repeat(40) }] } },
};

/** These compute from their arguments alone, so the real ones run. */
const SELF_CONTAINED = ["cloudinit", "local", "null", "random", "template", "time"];

/** A test file that plans the root once. `names` are the local names of the providers that `init` chose. */
export async function planWithMocks(configuration, names) {
  const mocks = names
    .filter((name) => !SELF_CONTAINED.includes(name))
    .flatMap((name) => {
      const aliases = configuration.providers.flatMap(([each, { alias }]) => (each === name && alias ? [alias] : []));
      const answers = Object.entries(ANSWERS[name] ?? {}).map(
        ([type, values]) => `mock_data "${type}" {\ndefaults = ${JSON.stringify(values)}\n}\n`,
      );
      const heads = ["", ...[...new Set(aliases)].map((alias) => `alias = "${alias}"\n`)];
      return heads.map((head) => `mock_provider "${name}" {\n${head}${answers.join("")}}\n`);
    });
  return [...mocks, ...(await remoteStates(configuration.text)), 'run "plan" {\ncommand = plan\n}\n'].join("");
}

/** Another root's state has the outputs that this one reads. */
async function remoteStates(text) {
  const states = {};
  for (const [, name] of text.matchAll(/^data "terraform_remote_state" "([\w-]+)"/gm)) states[name] = {};
  for (const [, name, output] of text.matchAll(/data\.terraform_remote_state\.([\w-]+)\.outputs\.([\w-]+)/g)) {
    if (states[name]) states[name][output] = await sampleValue(output);
  }
  return Object.entries(states).map(
    ([name, outputs]) =>
      `override_data {\ntarget = data.terraform_remote_state.${name}\nvalues = ${JSON.stringify({ outputs })}\n}\n`,
  );
}
