import type { Constraint } from "../constraint";
import { DNS_LABEL, LABEL_VALUE } from "./names";

const PROBES = ["livenessProbe", "readinessProbe", "startupProbe"];
const HANDLERS = ["httpGet", "tcpSocket", "exec", "grpc"] as const;
const VOLUME_SOURCES = ["persistentVolumeClaim", "configMap", "secret", "emptyDir", "hostPath", "csi", "projected", "nfs"];
const HOST_PATH_TYPES = ["DirectoryOrCreate", "Directory", "FileOrCreate", "File", "Socket", "CharDevice", "BlockDevice"];
const POD_FIELD = /^(?:metadata\.(?:name|namespace|uid|(?:labels|annotations)\[.*)|spec\.(?:nodeName|host|serviceAccountName)|status\.(?:host|pod)IPs?)$/;

/** Source: `pkg/apis/core/validation` in kubernetes/kubernetes. */
export function containerConstraints(kind: string, template: readonly string[]): Constraint[] {
  const pod = { kinds: [kind], in: [...template, "spec"].join("."), isTypedToo: true } as const;
  const container = { ...pod, in: `${pod.in}.containers` };
  const untyped = { kinds: container.kinds, in: container.in };
  return [
    { ...pod, in: [...template, "metadata"].join("."), field: "labels.*", ...LABEL_VALUE },
    { ...pod, field: "containers.name", ...DNS_LABEL },
    { ...pod, field: "volumes.name", ...DNS_LABEL },
    { ...pod, list: "containers", unique: ["name"] },
    { ...pod, list: "volumes", unique: ["name"] },
    { ...pod, in: `${pod.in}.volumes`, atMostOne: VOLUME_SOURCES },
    { ...container, list: "ports", unique: ["name"] },
    { ...container, list: "volumeMounts", unique: ["mountPath"] },
    {
      ...container,
      field: "ports.name",
      pattern: /^(?=.*[a-z])[a-z\d-]{1,15}$/,
      form: 'at most 15 lower-case letters, digits and "-"',
    },
    { ...container, field: "volumeMounts.subPath", pattern: /^(?!\/|(?:.*\/)?\.\.(?:\/|$))/, form: 'a relative path with no ".."' },
    { ...pod, field: "volumes.hostPath.type", values: HOST_PATH_TYPES },
    ...["secret", "configMap"].map((source) => ({
      kinds: pod.kinds,
      in: pod.in,
      field: `volumes.${source}.defaultMode`,
      pattern: /^(?![67][0-7]{2}$)/,
      form: "an octal mode with a 0 before it, or that number in decimal",
    })),
    { kinds: pod.kinds, in: pod.in, when: { dnsPolicy: "None" }, needs: ["dnsConfig.nameservers"] },
    { ...untyped, field: "ports.containerPort", pattern: /^(?!(?:6[6-9]|[7-9]\d|\d{3,})\d{3}$)/, form: "at most 65535" },
    { ...untyped, in: `${container.in}.envFrom`, atMostOne: ["configMapRef", "secretRef"] },
    {
      ...container,
      field: "env.valueFrom.fieldRef.fieldPath",
      pattern: POD_FIELD,
      form: "a field that a variable can hold, such as metadata.name, spec.nodeName or status.podIP",
      respell: [/^\w+\.nodeName$/, "spec.nodeName"],
    },
    {
      ...container,
      field: "image",
      pattern: /^(?!https?:\/\/)[^\s]*[^\s:]\n?$/,
      form: "an image's name, with no scheme, space or empty tag",
      respell: [/^https?:\/\//, ""],
      effect: "its pods do not start",
    },
    ...PROBES.map((probe) => ({ ...container, in: `${container.in}.${probe}`, atMostOne: HANDLERS })),
    ...PROBES.map((probe) => ({ ...container, in: `${container.in}.${probe}`, needs: HANDLERS })),
    ...PROBES.flatMap((probe) => [
      { ...untyped, port: `${probe}.httpGet.port` },
      { ...untyped, port: `${probe}.tcpSocket.port` },
      { ...container, field: `${probe}.httpGet.scheme`, values: ["HTTP", "HTTPS"] },
    ]),
    ...[pod, container].map((scope) => ({
      ...scope,
      field: "securityContext.seccompProfile.type",
      values: ["RuntimeDefault", "Localhost", "Unconfined"],
    })),
    ...["livenessProbe", "startupProbe"].map((probe) => ({
      ...container,
      field: `${probe}.successThreshold`,
      pattern: /^[01]$/,
      form: "1",
    })),
    ...[`${pod.in}.securityContext`, `${container.in}.securityContext`].map((context) => ({
      ...pod,
      in: context,
      when: { runAsNonRoot: "true" },
      field: "runAsUser",
      pattern: /^(?!0$)/,
      form: "another user than root beside runAsNonRoot",
      effect: "its pods do not start",
    })),
    {
      ...container,
      in: `${container.in}.securityContext`,
      when: { allowPrivilegeEscalation: "false" },
      field: "privileged",
      pattern: /^false$/,
      form: "false where allowPrivilegeEscalation is",
    },
  ];
}
