/** Downloads a language's compiler on first use, and keeps it. */

import toolchains from "virtual:toolchains";
import type { Dialect } from "../engine/types";
import type { Files } from "./files";

const CACHE = `latticewalk toolchains ${new URL(".", location.href).href}`;
const NEEDS = {
  c: toolchains.clang,
  cpp: [...toolchains.clang, ...toolchains.library],
  python: toolchains.python,
};

/** What this page has loaded, which is all that is kept where a browser gives it no cache. */
const loaded = new Map<string, Blob>();

async function openCache(): Promise<Cache | undefined> {
  try {
    return await caches.open(CACHE);
  } catch {
    return undefined;
  }
}

async function kept(path: string): Promise<Blob | undefined> {
  return loaded.get(path) ?? (await (await openCache())?.match(path))?.blob();
}

/** The bytes that are still to be downloaded. */
export async function missingBytes(dialect: Dialect): Promise<number> {
  const cache = await openCache();
  let bytes = 0;
  for (const { path, size } of NEEDS[dialect]) if (!loaded.has(path) && !(await cache?.match(path))) bytes += size;
  return bytes;
}

export async function loadToolchain(
  dialect: Dialect,
  signal: AbortSignal,
  progress: (done: number, total: number) => void,
): Promise<Files> {
  const total = await missingBytes(dialect);
  let done = 0;
  const download = async (path: string, size: number): Promise<Blob> => {
    const count = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, stream) {
        progress((done += chunk.length), total);
        stream.enqueue(chunk);
      },
    });
    const blob = await new Response((await fetch(path, { signal })).body?.pipeThrough(count)).blob();
    // A host's page for a missing file, or half a download, must not be kept.
    if (blob.size !== size) throw new Error(path);
    await keep(path, blob).catch(() => undefined);
    return blob;
  };
  const files: Files = {};
  for (const { name, path, size } of NEEDS[dialect]) {
    loaded.set(path, (files[name] = (await kept(path)) ?? (await download(path, size))));
  }
  return files;
}

/** Also drops the files of earlier versions. */
async function keep(path: string, blob: Blob): Promise<void> {
  const cache = await openCache();
  const current = Object.values(toolchains).flat();
  for (const old of (await cache?.keys()) ?? []) {
    if (!current.some((file) => old.url.endsWith(file.path))) await cache?.delete(old);
  }
  await cache?.put(path, new Response(blob));
}
