/** Colour and title codes, also where a paste has lost the escape character or spelled it out. */
const TERMINAL_CODES =
  /\p{Cc}\][^\p{Cc}]{0,500}(?:\p{Cc}\\?)|(?:[^\P{Cc}\n\t]|\\u001b|\\x1b|\\033|\^\[|←)\[[\d;?]*[A-Za-z]|\[\d{1,2}(?:;\d{1,3})*m(?!\d)/gu;

const TIMESTAMP = String.raw`\[?(?:\d{4}[-/]\d\d[-/]\d\d[T ])?\d\d:\d\d:\d\d(?:[.,]\d+)?(?:Z|[+-]\d\d:?\d\d)?\]?`;

/** What CI runners, Terragrunt, `kubectl logs --prefix` and mail programs put before each line. */
const LINE_PREFIX = new RegExp(
  String.raw`^(?:[^\t]{1,80}\t[^\t]{1,80}\t(?=\d{4}-))?(?: ?(?:${TIMESTAMP}|##\[\w+\]|\[pod/\S+\]|STD(?:ERR|OUT) +(?:\[\S+\] )?\w+:|>))*`,
);

/** Terraform's frame, as it is and as it looks in the wrong encoding. */
const FRAME = /^\s*(?:[│┃|]|â”‚|Γöé)/;
const FRAME_END = /^\s*(?:[╷╵]|â•[·µ]|Γò[╖╡])/;

/** The start of a log record, an event, an error, a command or a line of Terraform's progress. */
const RECORD_START =
  /^\s*(?:\{"|time=|ts=|level=|[IWEF]\d{4} |Error\b|Warning\b|Normal\b|\$ |\w+ +(?:Normal|Warning) |\S+: (?:Still|Creat|Modif|Destr|Read|Refresh))/;

const MAX_MESSAGE = 4000;
const OVERLAP = 1000;
const NARROWEST_TERMINAL = 40;

/** The distinct messages of a pasted log, each as one line of plain text with single spaces. */
export function messagesIn(log: string): string[] {
  const texts = recordsIn(log).flatMap((lines) => [lines.join(" "), ...(isHardWrapped(lines) ? [lines.join("")] : [])]);
  return [...new Set(texts.map(plainText))].flatMap(inBoundedPieces);
}

function recordsIn(log: string): string[][] {
  const records: string[][] = [];
  for (const raw of log.replace(TERMINAL_CODES, "").split(/\r\n?|\n/)) {
    const line = raw.replace(LINE_PREFIX, "");
    const isFramed = FRAME.test(line);
    const text = isFramed ? line.replace(FRAME, "").replace(/^ /, "") : line.replace(FRAME_END, "");
    const startsRecord = isFramed ? /^\s*(Error|Warning): /.test(text) : text !== line || RECORD_START.test(text);
    if (startsRecord || !records.at(-1)?.push(text)) records.push([text]);
  }
  return records;
}

/** A terminal breaks a long line anywhere, even within a word. */
function isHardWrapped(lines: readonly string[]): boolean {
  return lines.slice(0, -1).some(({ length }) => length >= NARROWEST_TERMINAL);
}

/** Undoes the escapes of JSON and logfmt, to any depth. */
function plainText(text: string): string {
  return text
    .replace(/\\+(u[\da-f]{4}|[nrt"/])?/gi, (all, escape?: string) => {
      if (escape === undefined) return all;
      return escape.length > 1 ? String.fromCharCode(parseInt(escape.slice(1), 16)) : escape.replace(/[nrt]/, " ");
    })
    .replace(/[“”]|&quot;/g, '"')
    .replace(/’/g, "'")
    .replace(/\s+/g, " ")
    .trim();
}

function inBoundedPieces(text: string): string[] {
  const step = MAX_MESSAGE - OVERLAP;
  const count = Math.max(text ? 1 : 0, Math.ceil((text.length - OVERLAP) / step));
  return Array.from({ length: count }, (_, index) => text.slice(index * step, index * step + MAX_MESSAGE));
}
