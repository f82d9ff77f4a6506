import { kindOnDisk, listFromDisk, readFromDisk, realPathOf } from "./disk";
import type { Host } from "./host";
import { readToday } from "./today";
import { validateHcl } from "./validator";

export const NODE_HOST: Host = {
  read: readFromDisk,
  list: listFromDisk,
  kindOf: kindOnDisk,
  realPathOf,
  today: readToday,
  validateHcl,
};
