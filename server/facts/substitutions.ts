/** A `${name}` in a text, and where it starts. */
export interface Substitution {
  readonly text: string;
  readonly name: string;
  readonly offset: number;
}

/** A plain or dotted name. IAM's policy variables have a colon, and a shell's defaults have `:-`. */
const SUBSTITUTION = /(?<!\$)\$\{ *([A-Za-z][\w.-]*) *\}/g;
const TERRAFORM_REFERENCE = /^(?:var|local|module|each|data\.aws_\w+|aws_\w+)\.[\w.-]+$/;

/** Below these keys, a shell or the program itself may expand a name: Grafana, Fluent Bit, Flux, nginx and the like. */
const EXPANDED_LATER =
  /^(?:.*(?:args|command|script|scripts|env|vars|snippet|templates?|patch|patches)|.*(?:config|configs|configuration|configmaps?|conf)|.*\.\w{2,10}|(?:string|binary)?data|.*(?:dashboard|datasource|relabel|jcasc|alerting|pipeline|postbuild).*|.*(?:inputs?|outputs?|filters?|parsers?|sinks|sources|rule_?groups)|steps|tasks)$/i;
/** Kubernetes and AWS take these as they stand, under whatever spelling of a name. */
const IDENTITY_KEY =
  /(?:^|[./_-]|[a-z](?=[A-Z]))(?:arns?|Arns?|ARNs?)$|^(?:alb\.ingress\.kubernetes\.io|external-dns\.alpha\.kubernetes\.io|service\.beta\.kubernetes\.io|eks\.amazonaws\.com|karpenter\.sh)\//;
/** Keys that name a thing, and are not a program's own notation. */
const NAMING_KEY =
  /(?:name|namespace|ids?|region|hosts?|domains?|domainFilters|image|repository|registry|tag|version|bucket|role|profile|endpoint|queue|replicas|count|zones?|class)$/i;

/** What is known of the reader of a text. */
export interface Reader {
  /** It is known to expand nothing in its settings, as IAM, external-dns and the load balancer controller. */
  readonly isLiteral: boolean;
  /** Whether the name is evidently meant for Terraform, as when a variable has it. */
  isTerraformName(name: string): boolean;
}

/** The `${name}` in a value that whoever reads it will not expand. `path` holds the keys that lead to the value. */
export function unexpandedIn(text: string, path: readonly string[], reader: Reader): Substitution[] {
  const key = path.at(-1) ?? "";
  const isIdentity = IDENTITY_KEY.test(key);
  const mayBeExpanded = text.trim().includes("\n") || path.some((step) => isExpandedBelow(step));
  const isLeft = (name: string): boolean => {
    if (/^(?:var|local|module)\./.test(name) && !mayBeExpanded) return true;
    if (name.includes(".") && !TERRAFORM_REFERENCE.test(name)) return false;
    if (isIdentity && path.at(-2) === "annotations") return true;
    if (mayBeExpanded) return false;
    if (reader.isLiteral || path.at(-2) === "metadata") return true;
    // A name in capitals is most likely a variable of the pod's environment.
    return /[a-z]/.test(name) && (isIdentity || NAMING_KEY.test(key) || reader.isTerraformName(name));
  };
  return Array.from(text.matchAll(SUBSTITUTION), ({ 0: whole, 1: name = "", index }) => ({
    text: whole,
    name,
    offset: index,
  })).filter(({ name }) => isLeft(name));
}

function isExpandedBelow(key: string): boolean {
  return EXPANDED_LATER.test(key) && !/^(?:domain|zoneId)Filters$|\//.test(key);
}
