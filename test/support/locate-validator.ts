import { resolve } from "node:path";
import { locateValidator } from "../../server/host/validator";

locateValidator(resolve("dist/js/validator.js"));
