import { assign, correct, type Patch, rewriteText } from "../../fixes/write";
import { REMOTE_WRITE_PATH, type RemoteWrite, remoteWritesOf } from "../../model/monitoring/remote-writes";
import { defineRule, type Fault } from "../rule";

type Mistake = Omit<Fault<"correct-remote-write">, "subject"> | undefined;

const example = (path: string): string => `
    #- prometheus.yaml
    apiVersion: monitoring.coreos.com/v1
    kind: Prometheus
    metadata:
      name: main
    spec:
      remoteWrite:
        - url: https://aps-workspaces.eu-west-1.amazonaws.com/workspaces/ws-7f3a9c10-2d4e-4b86-a1f5-6c08e9d2b734${path}
          sigv4:
            region: eu-west-1`;

export const remoteWriteInvalid = defineRule({
  id: "remote-write-invalid",
  severity: "warning",
  page: () => ({
    summary: "Prometheus writes to an Amazon Managed Prometheus workspace at a wrong path, or does not sign for it.",
    why: `The service takes samples only at \`${REMOTE_WRITE_PATH}\`, signed with SigV4 for the workspace's region. It answers anything
  else with 403 or 404, and Prometheus drops the samples while it stays healthy.`,
    exceptions: "Silent on other addresses, such as that of a signing proxy, and when the path is unknown.",
    symptoms: [
      {
        example: 'server returned HTTP status 403 Forbidden: {"message":"Missing Authentication Token"}',
        pattern:
          /Missing Authentication Token|Credential should be scoped to a valid region|aps-workspaces.{0,400}HTTP status 40[34]/,
        cause: "usual",
      },
    ],
    outsideTheFiles: "The Prometheus page Status > Configuration shows the `remote_write` that it runs with.",
    examples: { bad: example(`${REMOTE_WRITE_PATH}/`), good: example(REMOTE_WRITE_PATH) },
    references: [
      "https://docs.aws.amazon.com/prometheus/latest/userguide/AMP-onboard-ingest-metrics-existing-Prometheus.html",
    ],
  }),
  fixes: {
    "correct-remote-write": {
      safety: "unsafe",
      description:
        "Corrects the path, or signs for the region of the address. Samples then arrive, and are charged for.",
    },
  },
  check: (stack) =>
    remoteWritesOf(stack).flatMap((write) =>
      [wrongPath(write), wrongSignature(write)].flatMap((mistake) =>
        mistake ? { ...mistake, subject: write.subject } : [],
      ),
    ),
});

function wrongPath({ subject, url, path }: RemoteWrite): Mistake {
  if (path === REMOTE_WRITE_PATH || /[…{$]/.test(path)) return undefined;
  const written = path.replace(/^\/+/, "");
  const repair = (): Patch =>
    path.startsWith("//")
      ? rewriteText(url, `/${written}`, REMOTE_WRITE_PATH.slice(1))
      : rewriteText(url, written, REMOTE_WRITE_PATH.slice(1));
  return {
    at: url.keyPlace,
    message: `${subject.label} writes to "${path || "/"}" of its workspace, which takes samples only at ${REMOTE_WRITE_PATH}.`,
    fixes: () =>
      written === "" ? [] : [{ id: "correct-remote-write", title: `Write to ${REMOTE_WRITE_PATH}`, patch: repair() }],
  };
}

function wrongSignature({ subject, entry, url, region }: RemoteWrite): Mistake {
  const [signing, signed] = [entry.get("sigv4"), entry.get("sigv4", "region")];
  const offer =
    (patch: () => Patch): Fault<"correct-remote-write">["fixes"] =>
    () =>
      region === undefined ? [] : [{ id: "correct-remote-write", title: `Sign for ${region}`, patch: patch() }];
  if (signing.isAbsent && !signing.entry && entry.get("proxyUrl").or(entry.get("proxy_url")).isAbsent) {
    const message = `${subject.label} has no sigv4 for its workspace, which refuses requests that are not signed.`;
    return { at: url.keyPlace, message, fixes: offer(() => assign(signing, { region: region ?? "" })) };
  }
  if (region === undefined || !/^[a-z]{2}(-[a-z]+)+-\d$/.test(signed.string() ?? "") || signed.is(region))
    return undefined;
  const message = `${subject.label} signs for ${signed.string() ?? ""}, and its workspace in ${region} refuses that.`;
  return { at: signed.place, message, fixes: offer(() => correct(signed, region)) };
}
