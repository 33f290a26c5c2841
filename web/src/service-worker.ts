/** Keeps one version of the site for use offline. It is built by itself, so it imports nothing. */

export {};

declare const SITE: { version: string; files: string[] };

interface WorkerEvent {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

declare const self: {
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
};

// Other copies of the site may stand in other folders of the same host.
const PREFIX = `latticewalk site ${self.registration.scope} `;
const CACHE = PREFIX + SITE.version;

async function install(): Promise<void> {
  // Only the assets have their contents' digest in their names.
  const fresh = (path: string) => new Request(path, { cache: path.startsWith("assets/") ? "default" : "reload" });
  // Some hosts redirect `index.html` to its folder.
  const paths = SITE.files.map((path) => (path === "index.html" ? "./" : path));
  await (await caches.open(CACHE)).addAll(paths.map(fresh));
}

async function activate(): Promise<void> {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function respond(request: Request): Promise<Response> {
  const address = request.url.replace(/[?#].*/s, "").replace(/\/index\.html$/, "/");
  return (await caches.match(address, { cacheName: CACHE, ignoreVary: true })) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => event.respondWith(respond(event.request)));
// A new version waits until the reader asks for it, since an open page still needs the old files.
self.addEventListener("message", () => void self.skipWaiting());
