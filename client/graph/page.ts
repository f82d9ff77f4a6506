/** The page, which holds nothing of the user's. It may load the extension's script and style sheet, and nothing else. */
export function pageOf(assets: string, allowedSource: string, nonce: string): string {
  const policy = `default-src 'none'; style-src ${allowedSource}; script-src 'nonce-${nonce}'; base-uri 'none'; form-action 'none'`;
  return `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>Wiring Graph</title>
    <link rel="stylesheet" href="${assets}/graph-style.css">
  </head>
  <body>
    <script nonce="${nonce}" src="${assets}/graph.js"></script>
  </body>
</html>`;
}
