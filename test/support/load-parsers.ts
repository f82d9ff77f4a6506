import { resolve } from "node:path";
import { loadParsers } from "../../server/syntax/load";

await loadParsers(resolve("dist"));
