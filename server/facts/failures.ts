import { anyOf } from "../common/regexp";

/** A way in which things fail, whatever the fault behind it. An error and a finding of the same kind may belong together. */
export interface Failure {
  /** Shows in an error of this kind. Only wording from upstream source or a real log. */
  readonly sign: RegExp;
  /** Shows in the id, the summary or the message of a finding that brings it about. It is matched in lower case. */
  readonly effect: RegExp;
  /** The groups of rules that bring it about often, so that a rule whose words say nothing still has a kind. */
  readonly groups: readonly string[];
  /** Other kinds of failure that lead to it. */
  readonly follows?: readonly FailureKind[];
  /** The components that can bring it on any other. */
  readonly through?: readonly string[];
  /**
   * Most kinds tell what failed. One that tells `why` counts for more in the same error. One that tells `little` is how so
   * many faults end that it takes a name or shared words too to blame one.
   */
  readonly tells?: "why" | "little";
}

export type FailureKind =
  | "denial"
  | "credentials"
  | "trust"
  | "login"
  | "rbac"
  | "client"
  | "timeout"
  | "name resolution"
  | "webhook"
  | "joining"
  | "launch"
  | "scheduling"
  | "scaling"
  | "metrics"
  | "eviction"
  | "addresses"
  | "volume"
  | "file access"
  | "secret"
  | "image"
  | "load balancer"
  | "request"
  | "certificate"
  | "records"
  | "not ready"
  | "crash"
  | "unknown kind"
  | "chart"
  | "providers"
  | "plan"
  | "refusal"
  | "conflict"
  | "absence";

const POD_NETWORK = ["vpc-cni", "kube-proxy", "coredns", "calico", "cilium"];
const NODE_SCALERS = ["karpenter", "cluster-autoscaler"];
const DRIVERS = ["aws-ebs-csi-driver", "aws-efs-csi-driver", "aws-mountpoint-s3-csi-driver"];
const SECRET_SOURCES = ["external-secrets", "secrets-store-csi-driver", "secrets-store-csi-driver-provider-aws"];
const AGENT = ["eks-pod-identity-agent"];

export const FAILURES: Readonly<Record<FailureKind, Failure>> = {
  denial: {
    sign: anyOf(
      /[Nn]ot authorized to perform(?!:? sts:AssumeRoleWithWebIdentity)|Unauthorized ?(?:Operation|to perform)/,
      /\bAccess ?[Dd]enied(?<!AssumeRoleWithWebIdentity.{0,200})(?!.{0,80}AssumeRoleWithWebIdentity| by server)/,
      /AuthorizationError|isn't authorized to call|\(403\) when calling|HTTP status 403/,
    ),
    effect:
      /no.permissions|no (?:iam )?role\b|denied|policy.outdated|grant.has|(?<![\w:/])(?:iam|ec2|s3|sqs|kms|sts|ssm|logs):\w|not.allowed|iam.action|signed/,
    groups: ["identity"],
    follows: ["credentials"],
    through: AGENT,
    tells: "why",
  },
  credentials: {
    sign: anyOf(
      /NoCredentialProviders|no EC2 IMDS role found|Unable to (?:locate|load) credentials|EC2Metadata|ec2imds/,
      /Could not load credentials|169\.254\.1(?:69\.254|70\.23)|no basic auth credentials|InvalidAccessKeyId/,
      /InvalidClientTokenId|Missing Authentication Token|role must be associated|dkr\.ecr\.\S{1,300} .{0,80}401 Unauthorized/,
      /assumed-role\/[^\s/]{1,80}\/i-\w{1,20} is not authorized/,
    ),
    effect:
      /\bno (?:iam )?role\b|no.role|credentials|pod.identity|role.annotation|instance metadata|hop.limit|(?:its|their) role|nodes' role|ignores.role|logs? in to|sigv4|remote.write/,
    groups: ["identity"],
    through: AGENT,
    tells: "why",
  },
  trust: {
    sign: /WebIdentity|InvalidIdentityToken|OpenIDConnect|[Tt]rust policy|could not be assumed|unable to assume role/,
    effect: /\btrust|\birsa\b|openid|\boidc\b|role.annotation|\bassume|audience/,
    groups: ["identity"],
    tells: "why",
  },
  login: {
    sign: anyOf(
      /(?<!401 )\bUnauthorized\b(?! to perform)|asked for the client to provide credentials|must be logged in/,
      /forbidden: User "(?!system:serviceaccount)|getting credentials: /,
    ),
    effect: /aws.auth|access.entr|access.polic|cluster.access|has.no.access|cluster does not know|get-token|\bexec\b/,
    groups: ["access"],
    follows: ["client"],
    tells: "why",
  },
  rbac: {
    sign: /User "system:serviceaccount:|failed to sync (?:\*?v1|cache)|Failed to (?:watch|list) \*|RBAC: /,
    effect:
      /\brbac\b|\b(?:cluster)?rolebinding|clusterrole|may not (?:list|watch|create)|(?:chart|kubernetes).(?:version.)?mismatch/,
    groups: [],
    tells: "why",
  },
  client: {
    sign: anyOf(
      /Kubernetes cluster unreachable|http:\/\/localhost\b|(?:127\.0\.0\.1|\[::1\]|localhost):(?:80|8080)\b/,
      /REST client|no configuration has been provided|Unable to connect to the server|\.eks\.amazonaws\.com\/(?:api|version)/,
    ),
    effect:
      /provider.unconfigured|(?:kubernetes|helm|kubectl) provider\b(?!.syntax)|api endpoint|endpoint.unreachable|before.cluster|kubeconfig|cluster.id.is|credential plugin/,
    groups: ["access"],
    tells: "why",
  },
  timeout: {
    sign: /i\/o timeout|[Cc]onnection (?:timed out|refused(?<!(?:127\.0\.0\.1|\[::1\]):\d+: connect: connection refused))|no route to host|Client\.Timeout|(?:Get|Post) "?http.{0,300}deadline exceeded|ETIMEDOUT|ConnectTimeout/,
    effect: /\badmits?\b|\breach|\bblock(?:ed|s)\b|egress|route out|vpc.endpoint|network.?policy|\bnat\b|times? out/,
    groups: ["network"],
    through: POD_NETWORK,
    tells: "why",
  },
  "name resolution": {
    sign: /\blookup [\w.-]{1,200}(?: on \S{1,60})?: |no such host|NXDOMAIN|name resolution|curl: \(6\) Could not resolve host|Failed to resolve|UnknownHostException|EAI_AGAIN/,
    effect:
      /coredns|(?:cluster|vpc|private).dns|dns (?:address|hostnames|support)|dnspolicy|resolve (?:a|any|no|the)? ?name|port 53\b/,
    groups: ["network"],
    through: POD_NETWORK,
    tells: "why",
  },
  webhook: {
    sign: /failed (?:calling|to call) webhook|conversion webhook|FailedDiscoveryCheck|failing or missing response from/,
    effect: /webhook|hostnetwork|host's network|from the control plane/,
    groups: [],
    follows: ["not ready"],
    through: POD_NETWORK,
  },
  joining: {
    sign: anyOf(
      /NodeCreationFailure|failed to join|not registered with cluster|Unhealthy nodes|NetworkPluginNotReady|\bNotReady\b/,
      /cni (?:plugin not |config un)initialized|cloud-init|\bnodeadm\b|early-boot-config|Unable to register node|bootstrap\.sh/,
      /waiting for at least \d+ nodes/,
    ),
    effect:
      /\bjoin|user.data|bootstrap|(?:not|never) register|node.role|nodes.(?:cannot|have.no|wait)|node.image|vpc-cni-|network plugin|public.ip|vpc.endpoint|vpc.dns|notready|node.class.subnet/,
    groups: ["network", "nodes", "access"],
    through: [...POD_NETWORK, ...AGENT],
  },
  launch: {
    sign: anyOf(
      /AsgInstanceLaunchFailures|Ec2(?:LaunchTemplate|Subnet|SecurityGroup)\w|Could not launch|LaunchFailed|fleet error/,
      /[Ll]aunching (?:node|machine)|NodeClassNotReady|Selector did not match|no subnets matched|exist given constraints/,
    ),
    effect:
      /launch|create managed nodes|node.?class|instance.profile|(?:starts?|started) (?:no |any )?(?:nodes?|instances|nothing)|discovery.tag|node's disk|\bami\b/,
    groups: ["scaling", "nodes"],
  },
  scheduling: {
    sign: anyOf(
      /FailedScheduling|nodes are available|no nodes available|[Cc]ould not schedule pod|Too many pods|untolerated taint/,
      /Insufficient (?:cpu|memory|\w+\.\w)|incompatible (?:requirements|with)|not supported on Fargate|\b0\/\d+ Pending\b/,
    ),
    effect: /schedul|pending|no node\b(?! port)|\btaint|tolerat|affinity|node.?selector|starts.nothing|fargate.profile/,
    groups: ["scaling", "nodes"],
    follows: ["joining", "launch", "scaling", "volume"],
    through: [...NODE_SCALERS, ...DRIVERS],
  },
  scaling: {
    sign: /trigger scale-up|TriggerScaleUp|ASG map|no node group config|No expansion options|cannot be removed: /,
    effect: /cluster.autoscaler|scales.nothing|scale (?:up|down|from)|auto.?discovery/,
    groups: ["scaling"],
  },
  metrics: {
    sign: /metrics\.k8s\.io|Metrics API not available|Failed to scrape|FailedGet\w*Metric|FailedComputeMetricsReplicas|unable to get metric/,
    effect: /\bmetrics?\b|horizontalpodautoscaler|scaledobject|\b10250\b/,
    groups: ["scaling"],
    through: ["metrics-server", "prometheus-adapter", "keda"],
  },
  eviction: {
    sign: /PodEvictionFailure|[Cc]annot evict|disruption budget|prevents pod evictions|DisruptionBlocked|low on resource|Disk-?[Pp]ressure/,
    effect: /\bdrain|\bevict|disrupt|disk.size/,
    groups: ["upgrades"],
  },
  addresses: {
    sign: /failed to assign an IP|InsufficientFreeAddresses|no available IP|failed to set ?up (?:pod )?network|InsufficientCidrBlocks/,
    effect: /\baddresses\b|eni.?config|vpc.cni|prefix.delegation|max.pods|pod-eni/,
    groups: ["network"],
    through: POD_NETWORK,
  },
  volume: {
    sign: anyOf(
      /ProvisioningFailed|failed to provision volume|volume to be created|PersistentVolumeClaims?\b|persistent volumes available/,
      /Failed(?:Mount|AttachVolume|Binding)|(?:Mount|Attach)Volume\.|mount\.nfs|resolve "?fs-|mount volumes|binding volumes|CSI drivers|volume node affinity/,
    ),
    effect: /\bvolume|\bclaim|storage.?class|\bcsi\b|\bmount|\befs\b|file system/,
    groups: ["storage"],
    through: [...DRIVERS, ...SECRET_SOURCES],
  },
  "file access": {
    sign: /Operation not permitted|\/\S{1,200}:? [Pp]ermission denied|[Rr]ead-only file system|\bEACCES\b/,
    effect: /not.accessible|\bchown|fsgroup|runasuser|read.only|access point|may (?:not )?write/,
    groups: ["storage"],
    through: DRIVERS,
    tells: "why",
  },
  secret: {
    sign: /\b(?:[Ss]ecrets?|configmap) "\S{1,260} not found|couldn't find key|CreateContainerConfigError|SecretSyncedError|secret data from provider|secrets store objects|Failed to fetch secret/,
    effect: /(?<!external-)secret(?!s?manager:)|configmap/,
    groups: ["storage"],
    through: SECRET_SOURCES,
  },
  image: {
    sign: /ImagePullBackOff|ErrImagePull|[Ff]ailed to pull (?:and unpack )?image|pulling image|InvalidImageName|exec format error/,
    effect: /\bpull|withdrawn|container.?registry|built for/,
    groups: [],
  },
  "load balancer": {
    sign: anyOf(
      /Failed ?(?:[Bb]uild|[Dd]eploy) ?[Mm]odel|SyncLoadBalancerFailed|(?:ensur|sync)\w* load balancer|auto-discover subnets/,
      /[Tt]arget ?[Gg]roup|securityGroup tagged|Elastic Load Balancing|LoadBalancer \S+ <pending>/,
    ),
    effect: /load.?balancer|\b(?:alb|nlb|elb|lb)\b|target.?group|ingress.(?:group|annotation)|sg.tag/,
    groups: ["traffic"],
    through: ["aws-load-balancer-controller"],
  },
  request: {
    sign: anyOf(
      /\b(?:400 Bad Request|404 Not Found|502 Bad Gateway|503 Service|504 Gateway)|default backend - 404|[Tt]oo.many.redirects|TOO_MANY_REDIRECTS/,
      /Target\.(?:Timeout|Failed|Response)|Health checks failed|upstream (?:connect error|timed out)|no healthy upstream|any active Endpoint/,
      /Backend service does not exist|broken header|plain HTTP request|Empty reply from server|wrong version number/,
    ),
    effect:
      /\brequests? (?:will|reach|get|fail)|traffic.blocked|backend|health.?check|redirect|protocol|selects no pod|targetport|\b(?:40[04]|50[234])\b/,
    groups: ["traffic"],
    through: ["aws-load-balancer-controller", "ingress-nginx", "istio-gateway", "istiod"],
  },
  certificate: {
    sign: /\bx509: |\bACME\b|acme:error|challenge (?:solver|propagation)|propagation check|CertificateNotFound|no certificates? found|Fake Certificate/,
    effect: /certificate|issuer|\btls\b|\bacme\b|challenge/,
    groups: [],
    through: ["cert-manager"],
  },
  records: {
    sign: /records are already up to date|No endpoints could be generated|hosted zones?\b|InvalidChangeBatch|Desired change: |NXDOMAIN/,
    effect: /\brecords?\b|hosted.zone|external.dns/,
    groups: ["external-dns"],
  },
  "not ready": {
    sign: anyOf(
      /timed out waiting for the condition|(?:Error|FAILED|failed): context deadline exceeded|has a failed status/,
      /waiting for EKS Add-On|InsufficientNumberOfReplicas|no endpoints available|[Ww]aiting for rollout|ProgressDeadlineExceeded/,
    ),
    effect: /no node to run|unschedulable|(?:not|never) (?:start|become|be ready)|will (?:crash|exit)/,
    groups: [],
    follows: ["scheduling", "joining", "crash", "image", "volume", "secret", "credentials", "trust", "denial"],
    through: [...POD_NETWORK, ...NODE_SCALERS, ...DRIVERS],
    tells: "little",
  },
  crash: {
    sign: /CrashLoopBackOff|restarting failed container|\bpanic: |\b(?:FATAL|fatal)\b|^F\d{4} |probe failed|OOMKilled|unable to (?:create controller|start)/,
    effect:
      /crash|\bexits?\b|(?:not|cannot|to) start|cannot work|\bprobe|misconfigured|config.invalid|kubernetes.mismatch/,
    groups: ["helm"],
    follows: ["credentials", "trust", "denial", "rbac", "timeout", "name resolution", "file access", "refusal"],
    through: POD_NETWORK,
    tells: "little",
  },
  "unknown kind": {
    sign: /no matches for kind|isn't valid for cluster|could not find the requested resource|GroupVersion(?:Kind|Resource)|resource GVK|have a resource type|CRDs are installed/,
    effect: /api.removed|api version|\bcrds?\b|before.definition|does not serve|kubernetes.mismatch/,
    groups: ["upgrades"],
    tells: "why",
  },
  chart: {
    sign: /(?:download|locate) chart|failed to download|chart repository|Chart\.yaml|no chart (?:version|name) found|\bchart "\S{1,100} (?:version|not found)|FetchReference/,
    effect: /chart.not.found|\brepository\b|oci:\/\//,
    groups: ["helm"],
  },
  providers: {
    sign: /query available provider packages|version constraint|given constraints|dependency lock file|Unsupported Terraform Core version|Failed to (?:install provider|download module)/,
    effect: /provider.(?:version|lock|source)|lock file|required.(?:providers|version)/,
    groups: ["modules"],
  },
  plan: {
    sign: /Error: (?:Unsupported|Invalid|Missing|Reference to|Cycle|Error in function|Incorrect attribute|Inconsistent conditional|Duplicate|Insufficient|Too many|Conflicting)|not expected here|detected no outputs/,
    effect: /\bplan\b|terraform (?:will|cannot|refuses|rejects)|no such argument|rejects/,
    groups: ["modules", "plan"],
    tells: "little",
  },
  refusal: {
    sign: anyOf(
      /\bInvalid[A-Z]\w+|violates PodSecurity|\b(?:must|cannot|can't|may not) (?:not )?(?:be|specify)\b|Validation(?:Error|Exception)|MalformedPolicyDocument|Syntax errors in policy|\b(?:is|are) (?:invalid|not valid|not supported|required)/,
      /unknown (?:field|flag)|(?:Required|Unsupported|Invalid) value|denied the request|cannot unmarshal|error (?:validating|converting|parsing)/,
      /execution error at|parse error|specifications of the schema|failed (?:parsing|validation)|nil pointer evaluating|to be (?:one of|in the range)/,
    ),
    effect:
      /refus|reject|wants|invalid|mistyped|will fail|missing|unknown|mismatch|unsupported|too.long|not.accept|wrong/,
    groups: ["helm", "kubernetes", "nodes"],
    tells: "little",
  },
  conflict: {
    sign: /already (?:exists|in use|bound|managed)|AlreadyExists|cannot be imported|\.Duplicate|[Cc]onflict(?:s found|ing )|still in use/,
    effect: /twice|duplicate|already|conflict|the same (?:name|principal)/,
    groups: [],
    tells: "little",
  },
  absence: {
    sign: /not found|does not exist|NotFound|NoSuch\w|NonExistent|DoesNotExist|couldn't find|cannot be found|no such file|returned no results/,
    effect:
      /not.found|not exist|nothing (?:here )?(?:makes|creates|installs)|no such|leads nowhere|wrong name|placeholder|is named|is called|not find|find no|before\b.{0,60} has made|too early/,
    groups: [],
    tells: "little",
  },
};

export const FAILURE_KINDS = Object.keys(FAILURES) as FailureKind[];
