import { resolve } from "node:path";
import { locateValidator } from "../../server/syntax/hcl/validator";

locateValidator(resolve("dist/js/validator.js"));
