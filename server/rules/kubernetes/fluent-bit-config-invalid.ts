import { assign, rewriteText } from "../../fixes/write";
import { faultsIn } from "../../model/logging/config-faults";
import { fluentBitConfigsOf } from "../../model/logging/fluent-bit";
import { defineRule } from "../rule";

const example = (output: string): string => `
    #- logging.yaml
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: aws-logging
      namespace: aws-observability
    data:
      output.conf: |
        [OUTPUT]
            Name ${output}
            Match *
            region eu-west-1
            delivery_stream shop-logs`;

export const fluentBitConfigInvalid = defineRule({
  id: "fluent-bit-config-invalid",
  severity: "warning",
  page: () => ({
    summary: "Fluent Bit, or Fargate's log router, refuses its configuration or loses logs with it.",
    why: `The configuration is text in a ConfigMap, so it applies whatever it says. Fargate reads \`aws-logging\` only in a labelled
  namespace, takes a few plugins, each section under a key of its own, and starts pods with no logging otherwise. An output to
  AWS needs its log group, stream or bucket, and on Fargate the rights of the pod execution role. Fluent Bit exits on an unknown key
  and on uneven indentation. It runs and loses logs when a \`Match\` fits no tag, when \`Kube_Tag_Prefix\` does not fit the tag, when it
  parses containerd's lines as Docker's, when a parser's name is taken, and when an output has Elasticsearch's defaults for Amazon OpenSearch.`,
    exceptions:
      "Silent on Fluent Bit's YAML syntax, and on a section with a line that is not known. Tags are not followed through `rewrite_tag`.",
    symptoms: [
      {
        example: "[config] cloudwatch_logs: unknown configuration property 'auto_create_stream'",
        pattern:
          /unknown configuration property '|tried to instance a plugin name|indentation level|aws_auth enabled but|'s3_key_format' must start|parser '\S+' (?:is not registered|not found)|parser named '\S+' already exists/,
        cause: "usual",
      },
      {
        example: "Action/metadata line [1] contains an unknown parameter [_type]",
        pattern:
          /contains an unknown parameter \[_type\]|invalid pattern for given tag|is shorter than kube_tag_prefix/,
        cause: "usual",
      },
      {
        example:
          "Disabled logging for pod due to invalid configmap. s3 is not a supported output plugin. Please fix the logging configmap",
        pattern:
          /Disabled logging (?:for pod due to invalid configmap|because aws-logging configmap was not found)|LOGGING_CONFIGMAP_NOT_FOUND|is not a supported output plugin/,
        cause: "usual",
      },
      {
        example:
          "[output:cloudwatch_logs:cloudwatch_logs.0] Either 'log_stream_name' or 'log_stream_prefix' is required",
        pattern:
          /Either 'log_stream_name' or 'log_stream_prefix' is required|'(?:region|log_group_name|delivery_stream|stream)' is a required field/,
        cause: "sole",
      },
    ],
    outsideTheFiles: "Fargate reads the ConfigMap when a pod starts, so restart the pods after a change.",
    examples: { bad: example("amazon_data_firehose"), good: example("kinesis_firehose") },
    references: ["https://docs.aws.amazon.com/eks/latest/userguide/fargate-logging.html"],
  }),
  fixes: {
    "correct-logging": {
      safety: "unsafe",
      description:
        "Writes the plugin, key or value that was meant, or labels the namespace, after which logs are shipped and charged for.",
    },
  },
  check: (stack) =>
    // A DaemonSet's text joins all the files that it mounts, parsers and scripts too. Its ConfigMap is judged instead.
    fluentBitConfigsOf(stack)
      .filter(({ install }) => install?.via !== "manifest")
      .flatMap((config) =>
        faultsIn(stack, config).map(({ at, problem, cure }) => ({
          subject: config.subject,
          at,
          message: `${config.subject.label} ${problem}.`,
          fixes: () =>
            cure && [
              {
                id: "correct-logging",
                title: cure.from === undefined ? "Label the namespace" : `Write "${cure.to.replace(/\s+/g, " ")}"`,
                patch:
                  cure.from === undefined ? assign(cure.field, cure.to) : rewriteText(cure.field, cure.from, cure.to),
              },
            ],
        })),
      ),
});
