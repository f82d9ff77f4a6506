import { entry, listValue, mapValue } from "../build";
import { spendOnItems } from "../expression/budget";
import { collectionOf } from "../expression/convert";
import { fail } from "../expression/failure";
import { STRING } from "../expression/type";
import type { Value } from "../value";
import { type Builtins, type Invocation, takes } from "./invocation";

export const CSV: Builtins = { csvdecode: takes(1, csvdecode) };

/** A field and what ends it, by the strict rules of Go's reader. */
const FIELD = /(?:"([^"]*(?:""[^"]*)*)"|([^",\n]*))(,|\n|$)/y;

function csvdecode(call: Invocation): Value {
  const [names = fail("csvdecode() needs a header line"), ...rows] = recordsIn(call.string(0));
  if (new Set(names).size < names.length) fail("csvdecode() needs distinct column names");
  spendOnItems(call.context, rows.length * names.length);
  const items = rows.map((row): Value => {
    if (row.length !== names.length) fail("csvdecode() needs the same number of fields in every line");
    return { ...mapValue(names.map((name, index) => entry(name, call.make(row[index] ?? "")))), origin: call.origin };
  });
  const attributes = new Map(names.map((name) => [name, STRING]));
  return collectionOf(listValue(items, "list"), { kind: "object", attributes });
}

function recordsIn(csv: string): string[][] {
  const text = csv.replace(/\r(?=\n|$)/g, "");
  const records: string[][] = [];
  let record: string[] = [];
  for (let offset = 0; offset < text.length || record.length > 0;) {
    FIELD.lastIndex = offset;
    const [whole, quoted, plain = "", end] = FIELD.exec(text) ?? fail("csvdecode() meets a misplaced quote");
    offset += whole.length;
    if (whole === "\n" && record.length === 0) continue;
    record.push(quoted?.replaceAll('""', '"') ?? plain);
    if (end === ",") continue;
    records.push(record);
    record = [];
  }
  return records;
}
