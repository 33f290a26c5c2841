// A static host that sends no special header, with the built site in a sub-folder.
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { gzipSync } from "node:zlib";

const FOLDER = "/class/playground/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

export async function startHost({ gzip = false } = {}) {
  const [requests, compressed] = [[] as string[], {}];
  const server = createServer(({ url }, response) => {
    requests.push(url);
    try {
      const path = join("/", url.startsWith(FOLDER) ? url.slice(FOLDER.length) || "index.html" : "absent");
      const body = readFileSync(join(import.meta.dirname, "../dist", path));
      response.setHeader("content-type", TYPES[extname(path)] ?? "application/octet-stream");
      if (gzip) response.setHeader("content-encoding", "gzip");
      response.end(gzip ? (compressed[path] ??= gzipSync(body)) : body);
    } catch {
      response.writeHead(404).end();
    }
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  const stop = () => {
    server.close();
    server.closeAllConnections();
  };
  return { address: `http://127.0.0.1:${server.address().port}${FOLDER}`, requests, stop };
}
