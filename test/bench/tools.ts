import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { networkInterfaces } from "node:os";
import { delimiter, join, resolve } from "node:path";

/** `statuses` are those of a run that did its work. */
export const OURS = {
  name: "ours",
  check: [process.execPath, resolve("dist/js/cli.js"), "check"],
  server: [process.execPath, resolve("dist/js/cli.js"), "lsp", "--stdio"],
  statuses: [0, 1],
};

export const PEERS = [
  // It exits with 1 when any one directory has an error, such as a module that is not installed.
  { name: "tflint", check: ["tflint", "--recursive"], server: ["tflint", "--langserver"], statuses: [0, 1, 2] },
  {
    name: "trivy",
    check: [
      ...["trivy", "config", "--quiet", "--timeout=1h"],
      ...["--skip-check-update", "--skip-version-check", "--disable-telemetry", "."],
    ],
    statuses: [0],
  },
  {
    name: "checkov",
    check: [
      ...["checkov", "--directory", ".", "--framework", "terraform", "--quiet", "--compact"],
      ...["--skip-download", "--skip-results-upload", "--download-external-modules", "false"],
    ],
    statuses: [0, 1],
  },
];

/** A checkout's settings for a peer could load plugins or code. */
export const PEER_SETTINGS = /^(\.tflint\.hcl|trivy\.yaml|\.checkov\.ya?ml)$/;

export function isOnPath(program) {
  return process.env.PATH.split(delimiter).some((directory) => existsSync(join(directory, program)));
}

export function isOffline() {
  return Object.values(networkInterfaces()).every((addresses) => addresses.every(({ internal }) => internal));
}

/** Runs this program again with only a loopback interface, and gives its status; nothing if that cannot be done. */
export function rerunOffline() {
  const inNamespace = ["--map-root-user", "--net", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"];
  if (spawnSync("unshare", [...inNamespace, "true"]).status !== 0) return undefined;
  const command = [process.execPath, ...process.execArgv, ...process.argv.slice(1)];
  return spawnSync("unshare", [...inNamespace, ...command], { stdio: "inherit" }).status ?? 1;
}

/** Trivy has no switch for downloading modules, so a proxy refuses it at once, and git may use no protocol. */
export async function quietEnvironment(home) {
  const proxy = createServer((_, response) => response.writeHead(403).end());
  await once(proxy.listen(0, "127.0.0.1").unref(), "listening");
  const address = `http://127.0.0.1:${proxy.address().port}`;
  return {
    PATH: process.env.PATH,
    HOME: home,
    TMPDIR: home,
    HTTP_PROXY: address,
    HTTPS_PROXY: address,
    GIT_ALLOW_PROTOCOL: "none",
    AWS_EC2_METADATA_DISABLED: "true",
    CKV_SKIP_PACKAGE_UPDATE_CHECK: "true",
    TFLINT_DISABLE_VERSION_CHECK: "1",
  };
}

/** One run's seconds by the clock and on the processor, and the megabytes of its largest process. */
export async function measure({ name, check, statuses }, cwd, env) {
  const usage = join(env.HOME, "usage");
  const start = performance.now();
  const child = spawn("time", ["--quiet", "-o", usage, "-f", "%U %S %M", ...check], { cwd, env });
  let errors = "";
  child.stdout.resume();
  child.stderr.on("data", (chunk) => (errors = (errors + chunk).slice(-1_000)));
  const [status] = await once(child, "close");
  const seconds = (performance.now() - start) / 1_000;
  if (!statuses.includes(status)) throw new Error(`${name} exited with ${status} in ${cwd}: ${errors}`);
  const [user, system, kilobytes] = readFileSync(usage, "utf8").split(" ").map(Number);
  return { seconds, cpu: user + system, megabytes: kilobytes / 1_024 };
}
