import { unknown } from "../build";
import { undecided } from "../expression/failure";
import { type Builtins, takes } from "./invocation";

const IMPURE = ["timestamp", "plantimestamp", "uuid", "bcrypt"];
export const DIGESTS = ["md5", "sha1", "sha256", "sha512", "base64sha256", "base64sha512"];
const OTHERS = ["uuidv5", "base64gzip", "formatdate", "timeadd", "timecmp", "rsadecrypt"];

/** Functions whose result no rule could judge. They are unknown, and not worth a notice. */
export const OPAQUE: Builtins = Object.fromEntries([
  ...IMPURE.map((name) => [name, takes([0, 2], unknown)] as const),
  ...[...DIGESTS, ...OTHERS].map((name) => [name, takes([1, 2], undecided)] as const),
]);
