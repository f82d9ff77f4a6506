/** Measures the present build beside its peers. docs/performance.md has the method. */
import { mkdtempSync, readdirSync, realpathSync, rmSync } from "node:fs";
import { cpus, loadavg, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { ROWS } from "./rows";
import { isOffline, isOnPath, PEERS, quietEnvironment, rerunOffline } from "./tools";

const CHOICES = { rows: Object.keys(ROWS), peers: PEERS.map(({ name }) => name) };
const USAGE = `Usage: npm run bench -- FOLDER_OF_CHECKOUTS [--rows ${CHOICES.rows}] [--peers ${CHOICES.peers}|none]`;

function readArguments() {
  const options = { rows: { type: "string" }, peers: { type: "string" } };
  const { positionals, values } = parseArgs({ allowPositionals: true, options });
  const [rows, peers] = Object.entries(CHOICES).map(([option, known]) => {
    const chosen = values[option] === "none" ? [] : (values[option]?.split(",") ?? known);
    if (positionals.length !== 1 || !chosen.every((name) => known.includes(name))) throw new Error(USAGE);
    return chosen;
  });
  return { folder: resolve(positionals[0]), rows, peers };
}

function usablePeers(names) {
  return PEERS.filter(({ name }) => names.includes(name)).filter(({ name }) => {
    const obstacle = !isOnPath(name) ? "it is not on PATH" : !isOffline() && "no network namespace can be made";
    if (obstacle) console.log(`${name} is skipped: ${obstacle}.`);
    return !obstacle;
  });
}

async function main() {
  const { folder, rows, peers } = readArguments();
  if (process.platform !== "linux" || !isOnPath("time")) throw new Error("The benchmark needs Linux and GNU time.");
  const status = isOffline() ? undefined : rerunOffline();
  if (status !== undefined) return void (process.exitCode = status);

  const checkouts = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => !entry.isFile())
    .map(({ name }) => join(folder, name));
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), "eks-preflight-bench-")));
  const bench = { checkouts, scratch, env: await quietEnvironment(scratch), peers: usablePeers(peers) };
  console.log(`${cpus().length} cores of ${cpus()[0].model}, Node ${process.versions.node}`);
  try {
    for (const row of rows) {
      console.log(`\n${row} (load ${loadavg()[0].toFixed(1)})`);
      for await (const line of ROWS[row](bench)) console.log(`  ${line}`);
    }
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

main().catch((error) => {
  console.error(error.message);
  process.exit(2);
});
