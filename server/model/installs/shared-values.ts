import { groupBy } from "../../common/collections";
import { spanKey } from "../../syntax/source";
import { knownValuesOf } from "../charts/known-values";
import { cached, type Stack } from "../stack";
import { type Install, installsOf } from "./installs";
import { type UnreadValue, unreadValuesOf } from "./unread-values";

/** Whether the same text gives the key to another chart too, which does read it, as an ApplicationSet or a common file may. */
export function isMeantForAnother(install: Install, { field, path, isRefused }: UnreadValue): boolean {
  if (isRefused) return false;
  const place = spanKey(field.keyPlace);
  const isGiven = ({ layers, prefix }: Install): boolean =>
    layers.some(({ values }) => spanKey(values.get(...prefix, ...path).keyPlace) === place);
  const others = knownInstallsByFile(install.stack).get(field.keyPlace.file.path) ?? [];
  return others.some(
    ({ other }) => other.component !== install.component && isGiven(other) && !unreadPlacesOf(other).has(place),
  );
}

const knownInstallsByFile = cached((stack: Stack) => {
  const pairs = installsOf(stack)
    .items.filter((other) => knownValuesOf(other))
    .flatMap((other) =>
      Array.from(new Set(other.layers.map(({ values }) => values.place.file.path)), (path) => ({ path, other })),
    );
  return groupBy(pairs, ({ path }) => path);
});

const unreadPlacesOf = cached(
  (install: Install) => new Set(unreadValuesOf(install).map(({ field }) => spanKey(field.keyPlace))),
);
