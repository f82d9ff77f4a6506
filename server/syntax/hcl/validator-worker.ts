import { parentPort } from "node:worker_threads";
import { parse } from "@cdktf/hcl2json";

/** Answers each text with hcl2json's error, or with nothing. */
parentPort?.on("message", (text: string) => {
  parse("main.tf", text).then(
    () => parentPort?.postMessage(undefined),
    (error: unknown) => parentPort?.postMessage(error instanceof Error ? error.message : String(error)),
  );
});
