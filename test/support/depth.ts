import { createHash } from "node:crypto";

/** `npm test` takes a seeded sample of each long sweep. `npm run test:thorough` takes the whole of it. */
export const IS_THOROUGH = process.env.TEST_DEPTH !== "quick";

const ONE_IN = 8;

/** How many of a property's runs to make. */
export function runsOf(all) {
  return IS_THOROUGH ? all : Math.ceil(all / ONE_IN);
}

/** Whether to run this case of a sweep. It goes by the name, so that a new case does not change which others run. */
export function isSampled(name) {
  return IS_THOROUGH || createHash("sha256").update(name).digest()[0] % ONE_IN === 0;
}
