const words = (text: string): string[] => text.split(/\s+/);

const OF_ROLE = "region role_arn endpoint sts_endpoint external_id profile log_key auto_retry_requests";
const OF_STREAMS = `${OF_ROLE} time_key time_key_format compression`;
const OF_SEARCH = `index type suppress_type_name http_user http_passwd aws_auth aws_region aws_profile aws_sts_endpoint
  aws_role_arn aws_external_id aws_service_name logstash_format logstash_prefix logstash_prefix_key logstash_dateformat time_key
  time_key_format include_tag_key tag_key buffer_size generate_id replace_dots trace_output trace_error`;

/**
 * The usual keys of plugins that refuse a key which they do not know, by `TYPE name`. Only a typo of one is judged.
 * Source: each plugin's `config_map` in fluent/fluent-bit 5.1.
 */
export const PLUGIN_KEYS: ReadonlyMap<string, readonly string[]> = new Map(
  Object.entries({
    "OUTPUT cloudwatch_logs": `${OF_ROLE} log_group_name log_stream_name log_stream_prefix log_group_template
      log_stream_template log_format auto_create_group log_retention_days log_group_class`,
    "OUTPUT kinesis_firehose": `${OF_STREAMS} delivery_stream`,
    "OUTPUT kinesis_streams": `${OF_STREAMS} stream`,
    "OUTPUT s3": `${OF_ROLE} bucket total_file_size upload_chunk_size upload_timeout compression content_type store_dir
      s3_key_format s3_key_format_tag_delimiters use_put_object`,
    "OUTPUT es": OF_SEARCH,
    "OUTPUT opensearch": OF_SEARCH,
    "INPUT tail": `exclude_path read_from_head refresh_interval rotate_wait docker_mode buffer_chunk_size buffer_max_size
      skip_long_lines skip_empty_lines mem_buf_limit multiline.parser`,
    "FILTER kubernetes": `buffer_size merge_log merge_log_key merge_log_trim merge_parser keep_log kube_url kube_ca_file kube_ca_path
      kube_tag_prefix kube_token_file k8s-logging.parser k8s-logging.exclude use_kubelet kubelet_host kubelet_port`,
  }).map(([plugin, keys]) => [plugin, words(keys)]),
);

/** Keys of AWS's older plugins, written in Go, that those which replace them do not have. */
export const KEYS_OF_OLDER_PLUGINS: ReadonlyMap<string, readonly string[]> = new Map([
  [
    "OUTPUT cloudwatch_logs",
    words("auto_create_stream credentials_endpoint default_log_group_name default_log_stream_name new_log_group_tags"),
  ],
  ["OUTPUT kinesis_firehose", words("data_keys replace_dots")],
  ["OUTPUT kinesis_streams", words("aggregation append_newline data_keys partition_key replace_dots")],
]);

/** By a name that is no output of Fluent Bit's own image, the one that is. */
export const OUTPUT_NAMES: ReadonlyMap<string, string> = new Map([
  ["cloudwatch", "cloudwatch_logs"],
  ["elasticsearch", "es"],
  ["firehose", "kinesis_firehose"],
  ["kinesis", "kinesis_streams"],
]);

/** A value that a plugin cannot work with. */
export interface PluginValue {
  readonly plugins: RegExp;
  readonly keys: readonly string[];
  readonly wrong: RegExp;
  /** Completes "gives KEY". */
  readonly problem: string;
  /** What takes the place of the wrong part. */
  readonly to?: string;
}

const RETENTIONS = "0|1|3|5|7|14|30|60|90|120|150|180|365|400|545|731|1096|1827|2192|2557|2922|3288|3653";

export const PLUGIN_VALUES: readonly PluginValue[] = [
  {
    plugins: /^OUTPUT (es|opensearch|loki|http|forward|splunk)$/,
    keys: ["host"],
    wrong: /^https?:\/\//,
    problem: "an address with a scheme, where it takes a host's name, so no log is delivered",
    to: "",
  },
  {
    plugins: /^OUTPUT cloudwatch_logs$/,
    keys: ["log_group_name", "log_stream_name", "log_stream_prefix"],
    wrong: /\$\((tag|kubernetes|ecs_|uuid)/,
    problem: "a template, which this output fills in only in log_group_template and log_stream_template",
  },
  {
    plugins: /^OUTPUT cloudwatch(_logs)?$/,
    keys: ["log_retention_days"],
    wrong: new RegExp(`^(?!(${RETENTIONS})$)\\d+$`),
    problem: "a number of days that CloudWatch does not offer, so it cannot set up the log group",
  },
  {
    plugins: /^OUTPUT s3$/,
    keys: ["s3_key_format"],
    wrong: /^(?=\w)/,
    problem: "a path with no slash at its start, so Fluent Bit does not start",
    to: "/",
  },
  {
    plugins: /^OUTPUT s3$/,
    keys: ["bucket"],
    wrong: /^(s3:\/\/|arn:aws:s3:::)/,
    problem: "more than the bucket's name, so no log is delivered",
    to: "",
  },
  {
    plugins: /^OUTPUT (cloudwatch|firehose|kinesis|s3)/,
    keys: ["region"],
    wrong: /(?<=^[a-z]+-[a-z]+-\d)[a-z]$/,
    problem: "a zone, so no log is delivered",
    to: "",
  },
];

export const AMAZON_SEARCH_HOST = /\.(es|aoss)\.amazonaws\.com$/;

/** What `tail` puts for the `*` of a tag, before the name of a container's log. */
export const CONTAINER_LOGS = { directory: "/var/log/containers/", tag: "var.log.containers." };
export const DEFAULT_TAG_PREFIX = `kube.${CONTAINER_LOGS.tag}`;

/** Those of `parsers.conf` in every image since 1.9. */
export const IMAGE_PARSERS: readonly string[] = words(`apache apache2 apache_error nginx k8s-nginx-ingress json docker
  docker-daemon syslog-rfc5424 syslog-rfc3164-local syslog-rfc3164 mongodb envoy cri kube-custom`);

/** Of the chart fluent-bit, whose parts of `config` go into one file. */
export const CHART_DEFAULTS = { indentation: 4, tags: [`${DEFAULT_TAG_PREFIX}*`, "host.*"] };
