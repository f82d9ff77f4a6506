import type { Trace, TracedError } from "./row";

/** What stands in quotes or brackets, or else a word with a digit or a mark in it, which prose does not have. */
const VALUE = String.raw`["'[(]?(?<value>(?<=["'[(])[^\s"'[\]()]{1,300}(?=["'\])])|(?<![\w.:/@-])(?=[a-zA-Z]{0,60}(?:\d|[._:/-]\w))\w[\w.:/@*-]{0,300}[\w*])["'\])]?`;
const PATH = String.raw`(?<![\w.\]])(?<key>[a-z]\w{0,60}(?:\.\w{1,60}|\[\d+\]){1,15})`;

/** The name that a holder is given is in every error about it, and its labels and tags repeat that name. */
const NOT_ITS_NAME = /^(?!(?:metadata\.)?name=|[^=]*(?:[Ll]abels|selector|tags)\.)/;

function rows(id: string, summary: string, trace: Trace, wordings: Readonly<Record<string, string>>): TracedError[] {
  return Object.entries(wordings).map(([example, source]) => ({
    id,
    summary,
    pattern: new RegExp(source),
    example,
    traces: [trace],
  }));
}

/**
 * The forms in which any program quotes a value or a key that it does not take, each under an example. They have no advice,
 * and count only where the files hold what they quote.
 */
export const REFUSALS: readonly TracedError[] = [
  ...rows(
    "key-unknown",
    "The files have a key or a flag that its reader does not know.",
    {
      says: ({ subject, setting, value }) =>
        `${subject} has ${value.startsWith("-") ? value.replace(/=.*/, "") : setting}, which the error says is not known there.`,
    },
    {
      'strict decoding error: unknown field "spec.replica"': String.raw`unknown field "(?<key>[\w.[\]/-]{1,300})"`,
      "Additional property replica is not allowed": String.raw`[Aa]dditional propert(?:y|ies) '?(?<key>[\w-]+)'? (?:is )?not allowed`,
      "line 4: field chunk_size not found in type storage.Config": String.raw`field (?<key>[\w-]+) not found in type`,
      ".spec.replica: field not declared in schema": String.raw`\.(?<key>\w+): (?:field not declared in|is not defined in the) schema`,
      "unknown flag: --cluster": String.raw`(?:unknown flag:|unknown long flag|flag provided but not defined:) '?--?(?<key>[\w.-]*\w)`,
      "The parameter nodeRepairConfig is not supported in region cn-north-1": String.raw`The parameter (?<key>\w+) is not supported`,
    },
  ),
  ...rows(
    "key-missing",
    "The files leave out a setting that the error demands.",
    { onlyIfNamed: true, says: ({ subject, setting }) => `${subject} has no ${setting}, which the error demands.` },
    {
      'Widget "web" is invalid: spec.mode: Required value': String.raw`(?<![\w.\]])(?<missing>[a-z]\w{0,60}(?:\.\w{1,60}|\[\d+\]){1,15}): Required value`,
      'missing required field "selector" in io.k8s.api.apps.v1.DeploymentSpec': String.raw`missing required field "(?<missing>\w{1,60})"`,
      "The parameter iops must be specified for io1 volumes.": String.raw`The parameter (?<missing>\w{1,60}) must be specified`,
      "execution error at (web/templates/web.yaml:9:4): image.tag is required": String.raw`execution error at \(\S{1,300}\): (?:\.Values\.)?(?<missing>[a-z][\w.]{0,200}) (?:is required|must be set)`,
    },
  ),
  ...rows(
    "host-not-found",
    "The files name a host that does not resolve.",
    {
      has: /^(?![^=]*(?:\bname=|(?:[Ll]abels|selector|tags)\.))/,
      says: ({ subject, setting }) => `${subject} has a ${setting} whose host does not resolve.`,
    },
    {
      "dial tcp: lookup db.shop.svc on 172.20.0.10:53: no such host": String.raw`lookup (?<value>[\w.-]{1,253})(?<!\.amazonaws\.com)(?: on \S{1,60})?: no such host`,
      'nginx: [emerg] host not found in upstream "api"': String.raw`host not found in upstream "(?<value>[\w.-]{1,253})`,
    },
  ),
  ...rows(
    "value-not-found",
    "The files name something that the error says does not exist.",
    {
      has: NOT_ITS_NAME,
      says: ({ subject, setting, value }) =>
        `${subject} has ${setting} "${value}", which the error says does not exist.`,
    },
    {
      // With double quotes and `not found`, it is a Kubernetes object, which the files may make.
      "InvalidParameterException: KeyPair nodes.pem not found": String.raw`${VALUE}(?<!") (?:was )?not found`,
      "InvalidSubnetID.NotFound: The subnet ID 'subnet-0a1b' does not exist": String.raw`${VALUE} (?:does not exist|cannot be found|could not be found)`,
      "The following supplied instance types do not exist: [t3.meduim]": String.raw`(?:do not exist|not found|found for (?:name|host)|No hosted zone found with ID): ${VALUE}`,
      "apps/web: app path does not exist": String.raw`(?<![\w./-])(?<value>[\w./-]{1,300}): app path does not exist`,
      "Unable to resolve 'mian' to a commit SHA": String.raw`[Uu]nable to resolve ${VALUE} to a commit SHA`,
      "dial tcp: lookup ec2.sa-east1.amazonaws.com on 10.100.0.10:53: no such host": String.raw`lookup [\w.-]{1,100}\.(?<value>(?![a-z]{2}(?:-[a-z]+)+-\d\.)[\w-]{1,40})\.amazonaws\.com(?: on \S+)?: no such host`,
    },
  ),
  ...rows(
    "value-refused",
    "The files have a value that the error refuses.",
    {
      has: NOT_ITS_NAME,
      says: ({ subject, setting, value }) => `${subject} has ${setting} "${value}", which the error refuses.`,
    },
    {
      // `Deployment "web" is invalid` is about an object, and goes on to say what is wrong with it.
      "[t4g.medium] is not a valid instance type": String.raw`${VALUE} is (?:not (?:a )?(?:valid|supported|allowed)|malformed|(?<!" is )invalid)`,
      "Value (eu-west-1x) for parameter availabilityZone is invalid": String.raw`Value ${VALUE} (?:for parameter|at ')`,
      'expected capacity_type to be one of ["ON_DEMAND" "SPOT"], got spot': String.raw`to be one of \[[^\]]{1,1000}\], got (?<value>[\w./-]*\w)`,
      'invalid provider "awss"': String.raw`\b(?:[Ii]nvalid|[Uu]nknown|[Uu]nsupported) (?!value: |field |flag: )(?:\w{1,40} ){0,2}\w{1,40}:? ${VALUE}`,
    },
  ),
  ...rows(
    "value-refused",
    "The files have a value that the error refuses.",
    { says: ({ subject, setting }) => `${subject} has a ${setting} that the error refuses.` },
    {
      'spec.type: Unsupported value: "Loadbalancer"': String.raw`${PATH}: (?:(?:Invalid|Unsupported|Duplicate) value|Forbidden|Not found|Too long): (?!.{0,400}immutable)(?:"?(?<value>(?<=")(?!object"|string"|null")[^"]{1,300}(?=")|\d+))?`,
      "cannot unmarshal string into Go struct field DeploymentSpec.spec.replicas of type int32": String.raw`into Go struct field \w*\.(?<key>[\w.]{1,300}) of type`,
      "at <.Values.ingress.hosts>: range can't iterate over web": String.raw`at <\.Values\.(?<key>[\w.]{1,300})>: (?:range can't iterate|wrong type for value)`,
    },
  ),
];
