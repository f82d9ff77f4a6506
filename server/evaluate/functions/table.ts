import { CONVERSIONS } from "./conversions";
import { ENCODINGS } from "./encodings";
import { FILES } from "./files";
import type { Builtin } from "./invocation";
import { LISTS } from "./lists";
import { MAPS } from "./maps";
import { STRINGS } from "./strings";

let builtins: ReadonlyMap<string, Builtin> | undefined;

export function findBuiltin(name: string): Builtin | undefined {
  builtins ??= new Map([CONVERSIONS, ENCODINGS, FILES, LISTS, MAPS, STRINGS].flatMap(Object.entries<Builtin>));
  return builtins.get(name);
}
