#!/usr/bin/env node
import { join } from "node:path";
import { runBundle } from "./code-cache";

runBundle(join(__dirname, "command.js"));
