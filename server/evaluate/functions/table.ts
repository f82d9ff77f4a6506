import { once } from "../../common/memo";
import { CONVERSIONS } from "./conversions";
import { CSV } from "./csv";
import { DECODINGS } from "./decodings";
import { ENCODINGS } from "./encodings";
import { FILES } from "./files";
import { FORMATS } from "./format";
import type { Builtin, Builtins } from "./invocation";
import { LISTS } from "./lists";
import { MAPS } from "./maps";
import { NETWORKS } from "./networks";
import { NUMBERS } from "./numbers";
import { OPAQUE } from "./opaque";
import { REGEXES } from "./regex";
import { SETS } from "./sets";
import { STRINGS } from "./strings";
import { TEMPLATES } from "./templates";

const builtins = once(() => new Map(families().flatMap((family) => Object.entries(family))));

export function findBuiltin(name: string): Builtin | undefined {
  return builtins().get(name);
}

function families(): Builtins[] {
  return [
    CONVERSIONS,
    CSV,
    DECODINGS,
    ENCODINGS,
    FILES,
    FORMATS,
    LISTS,
    MAPS,
    NETWORKS,
    NUMBERS,
    OPAQUE,
    REGEXES,
    SETS,
    STRINGS,
    TEMPLATES,
  ];
}
