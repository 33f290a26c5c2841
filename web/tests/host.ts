// A static host that sends no special header, with the built site in a sub-folder.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

const FOLDER = "/class/playground/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

export async function startHost() {
  const requests: string[] = [];
  const server = createServer(({ url }, response) => {
    requests.push(url);
    const path = url.startsWith(FOLDER) ? join("/", url.slice(FOLDER.length) || "index.html") : "/absent";
    readFile(join(import.meta.dirname, "../dist", path)).then(
      (body) => response.writeHead(200, { "content-type": TYPES[extname(path)] ?? "application/octet-stream" }).end(body),
      () => response.writeHead(404).end(),
    );
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  const stop = () => {
    server.close();
    server.closeAllConnections();
  };
  return { address: `http://127.0.0.1:${server.address().port}${FOLDER}`, requests, stop };
}
