import { execFile } from "node:child_process";
import * as fs from "node:fs";
import { join, resolve } from "node:path";
import { terraformPath } from "../support/terraform";
import { isConfiguration, readConfiguration } from "./configuration";
import { readText } from "./folders";
import { sampleValue } from "./inputs";
import { whatIsMissing } from "./missing";
import { planWithMocks } from "./mocks";

const LOCK = ".terraform.lock.hcl";
const TESTS = "mock-plan";

/**
 * Runs `init`, `validate` and a plan with mock providers in `root`, which must be a copy: files are added to it.
 * Gives `{ stage, errors, providers }`, or `{ skipped }` with the reason when a module or provider cannot be had.
 * `validate` is needed too, because a mock replaces the provider block, and so hides a cycle that runs through it.
 */
export async function plan(root, varFiles = []) {
  const configuration = await readConfiguration(root);
  const override = { terraform: { required_version: ">= 0" }, variable: await defaultsFor(configuration) };
  const writeOverride = () => fs.writeFileSync(join(root, "mock_override.tf.json"), JSON.stringify(override));
  writeOverride();
  forgetEarlierRuns(root);

  const init = await initialise(root);
  const missing = init.map(whatIsMissing).find(Boolean);
  if (missing) return { skipped: missing };
  if (init.length > 0) return { stage: "init", errors: init, providers: {} };

  const providers = lockedProviders(root);
  const invalid = await terraform(root, ["validate", "-no-tests"]);
  if (invalid.length > 0) return { stage: "validate", errors: invalid, providers };

  if (reachesPastMocks(root))
    return { skipped: "a called module has its own provider block or remote state, which no mock replaces" };

  // A mock goes by the root's name for its provider, so each provider of a called module needs one too.
  const named = Object.keys(providers).map((source) => [localName(configuration, source), { source }]);
  const declared = configuration.requiredProviders.map(([name]) => name);
  override.terraform.required_providers = Object.fromEntries(named.filter(([name]) => !declared.includes(name)));
  writeOverride();
  fs.mkdirSync(join(root, TESTS));
  const names = [...new Set(named.map(([name]) => name))];
  fs.writeFileSync(join(root, TESTS, "plan.tftest.hcl"), await planWithMocks(configuration, names));
  const flags = [`-test-directory=${TESTS}`, ...varFiles.map((path) => `-var-file=${path}`)];
  return { stage: "plan", errors: await terraform(root, ["test", ...flags]), providers };
}

export const showErrors = (errors) =>
  errors.map(({ summary, detail, where }) => `Error: ${summary}${where && `\n  on ${where}`}\n  ${detail}`).join("\n");

async function initialise(root) {
  const args = ["init", "-backend=false", `-test-directory=${TESTS}`];
  const errors = await terraform(root, args);
  const lockIsStale = errors.some(({ detail }) => /init\s+-upgrade/.test(detail));
  return lockIsStale ? terraform(root, [...args, "-upgrade"]) : errors;
}

/** As defaults, so that any tfvars file outranks them. */
async function defaultsFor({ variables }) {
  const defaults = {};
  for (const [name, { type }] of variables) {
    if (variables.some(([other, block]) => other === name && "default" in block)) continue;
    defaults[name] ??= { default: await sampleValue(name, type) };
  }
  return Object.keys(defaults).length > 0 ? defaults : undefined;
}

/** Keeps a lock file's versions, but not its checksums, which are those of another build. */
function forgetEarlierRuns(root) {
  for (const name of fs.readdirSync(root).filter((name) => /^\.terraform$|\.tftest\.(hcl|json)$/.test(name))) {
    fs.rmSync(join(root, name), { recursive: true });
  }
  fs.writeFileSync(join(root, LOCK), readText(root, LOCK).replace(/hashes\s*=\s*\[[^\]]*\]/g, ""));
}

/** Such a plan would call the real service, with whatever credentials this machine has. */
function reachesPastMocks(root) {
  const manifest = readText(root, ".terraform/modules/modules.json");
  const called = manifest ? JSON.parse(manifest).Modules.filter(({ Key }) => Key) : [];
  return called.some(({ Dir }) => {
    const directory = resolve(root, Dir);
    const texts = fs
      .readdirSync(directory)
      .filter(isConfiguration)
      .map((name) => readText(directory, name));
    return texts.some((text) => /^\s*(provider\s+"|data\s+"terraform_remote_state")/m.test(text));
  });
}

function lockedProviders(root) {
  const entries = readText(root, LOCK).matchAll(/^provider "[^/]+\/(.+)" \{\s*version\s*= "(.+)"/gm);
  return Object.fromEntries([...entries].map(([, source, version]) => [source, version]));
}

function localName({ requiredProviders }, source) {
  const declared = requiredProviders.find(([, entry]) => entry.source?.toLowerCase().endsWith(source));
  return declared?.[0] ?? source.split("/")[1];
}

/** Gives the errors. A run that fails and names none is a fault of the harness, so it throws. */
async function terraform(cwd, [command, ...flags]) {
  const env = { ...process.env, CHECKPOINT_DISABLE: "1", TF_REGISTRY_DISCOVERY_RETRY: "0", GIT_TERMINAL_PROMPT: "0" };
  const { failure, stdout } = await new Promise((done) =>
    execFile(terraformPath, [command, "-json", ...flags], { cwd, env, maxBuffer: Infinity }, (failure, stdout) =>
      done({ failure, stdout }),
    ),
  );
  if (!failure) return [];
  const diagnostics =
    command === "validate" && stdout
      ? JSON.parse(stdout).diagnostics
      : stdout.split("\n").flatMap((line) => (line.startsWith("{") && JSON.parse(line).diagnostic) || []);
  const errors = diagnostics.filter(({ severity }) => severity === "error");
  if (errors.length === 0) throw new Error(`${failure.message}\n${stdout}`);
  return errors.map(({ summary, detail, range, snippet }) => ({
    summary,
    detail,
    where: range ? `${range.filename}:${range.start.line}: ${snippet?.code.split("\n")[0].trim() ?? ""}` : "",
  }));
}
