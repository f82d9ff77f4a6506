import { parentPort } from "node:worker_threads";
import { parse } from "@cdktf/hcl2json";

async function errorsIn(text: string): Promise<string> {
  try {
    await parse("main.tf", text);
    return "";
  } catch (error) {
    return error instanceof Error ? error.message : String(error);
  }
}

parentPort?.on("message", (text: string) => {
  void errorsIn(text).then((errors) => parentPort?.postMessage(errors));
});
