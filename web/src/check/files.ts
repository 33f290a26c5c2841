/** A toolchain's files, by name, as they are downloaded: gzipped. */
export type Files = Record<string, Blob>;

export function unpack(files: Files, name: string): Response {
  const stream = files[name]?.stream().pipeThrough(new DecompressionStream("gzip"));
  const type = name.endsWith(".wasm") ? "application/wasm" : "text/javascript";
  return new Response(stream, { status: stream ? 200 : 404, headers: { "content-type": type } });
}

export async function unpackBytes(files: Files, name: string): Promise<Uint8Array> {
  return new Uint8Array(await unpack(files, name).arrayBuffer());
}
