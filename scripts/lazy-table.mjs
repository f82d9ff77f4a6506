/** Goes into the bundles in place of a fact table. A check reads a few groups of a few tables, so only those are parsed. */
import { readFileSync } from "node:fs";

/** The file's first line says where each section lies in the rest, and each section where its groups do. */
export function lazyTable(head, path) {
  let sections;
  return {
    ...head,
    get sections() {
      if (sections) return sections;
      const bytes = readFileSync(path);
      const body = bytes.subarray(bytes.indexOf("\n") + 1);
      const index = JSON.parse(bytes.toString("utf8", 0, bytes.length - body.length));
      const read = ([start, end]) => JSON.parse(body.toString("utf8", start, end));
      return (sections = mappedLazily(index, (section) => mappedLazily(read(section), read)));
    },
  };
}

export function packedTable(sections) {
  const texts = [];
  let end = 0;
  const place = (part) => {
    texts.push(JSON.stringify(part));
    return [end, (end += Buffer.byteLength(texts.at(-1)))];
  };
  const index = mapped(sections, (groups) => place(mapped(groups, place)));
  return `${JSON.stringify(index)}\n${texts.join("")}`;
}

function mapped(object, change) {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));
}

function mappedLazily(object, change) {
  const changed = new Map();
  return new Proxy(object, {
    get(_, key) {
      if (!changed.has(key) && Object.hasOwn(object, key)) changed.set(key, change(object[key]));
      return changed.get(key);
    },
  });
}
