import type { YamlScalar } from "./nodes";

const WORDS = new Map<string, YamlScalar["value"]>([
  ...spellings("y Y yes Yes YES true True TRUE on On ON", true),
  ...spellings("n N no No NO false False FALSE off Off OFF", false),
  ...spellings(" ~ null Null NULL", null),
  ...spellings(".inf .Inf .INF +.inf +.Inf +.INF", Infinity),
  ...spellings("-.inf -.Inf -.INF", -Infinity),
  ...spellings(".nan .NaN .NAN", NaN),
]);

function spellings(words: string, value: YamlScalar["value"]): [string, YamlScalar["value"]][] {
  return words.split(" ").map((word) => [word, value]);
}

/** The value of unquoted text, as the Go parser in Helm and Kubernetes types it. Dates and `1:30` stay text. */
export function typePlainScalar(text: string): YamlScalar["value"] {
  const word = WORDS.get(text);
  if (word !== undefined) return word;
  if (!/^(?:[-+]|\.?\d)/.test(text)) return text;
  const sign = text.startsWith("-") ? -1 : 1;
  const digits = text.replaceAll("_", "").replace(/^[-+]/, "");
  if (/^0[0-7]+$/.test(digits)) return sign * Number.parseInt(digits, 8);
  const isNumber = /^(?:0x[\da-f]+|0o[0-7]+|0b[01]+|(?:\.\d+|\d+(?:\.\d*)?)(?:e[-+]?\d+)?)$/i.test(digits);
  return isNumber && Number.isFinite(Number(digits)) ? sign * Number(digits) : text;
}
