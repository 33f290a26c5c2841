/** The files that a compiled program can see. */

import { Fd, File, OpenFile, wasi } from "@bjorn3/browser_wasi_shim";

/** A stream that keeps what is written, up to a limit. */
export class Sink extends Fd {
  private readonly parts: Uint8Array[] = [];
  private length = 0;

  constructor(
    private readonly limit: number,
    private readonly overflow: () => void = () => undefined,
  ) {
    super();
  }

  override fd_fdstat_get(): ReturnType<Fd["fd_fdstat_get"]> {
    return { ret: 0, fdstat: new wasi.Fdstat(wasi.FILETYPE_REGULAR_FILE, 0) };
  }

  override fd_write(data: Uint8Array): ReturnType<Fd["fd_write"]> {
    const kept = data.slice(0, this.limit - this.length);
    if (kept.length > 0) this.parts.push(kept);
    this.length += kept.length;
    if (kept.length < data.length) this.overflow();
    return { ret: 0, nwritten: data.length };
  }

  bytes(): Uint8Array {
    const bytes = new Uint8Array(this.length);
    this.parts.reduce((at, part) => (bytes.set(part, at), at + part.length), 0);
    return bytes;
  }
}

export const reading = (input: Uint8Array): OpenFile => new OpenFile(new File(input, { readonly: true }));

/** The only folder. Reading finds the input under its names, and writing makes any file. */
export class Folder extends Fd {
  readonly written = new Map<string, Sink>();

  constructor(
    private readonly inputs: string[],
    private readonly input: Uint8Array,
    private readonly newSink: (path: string) => Sink,
    private readonly streams: Map<string, Fd>,
  ) {
    super();
  }

  override fd_prestat_get(): ReturnType<Fd["fd_prestat_get"]> {
    return { ret: 0, prestat: wasi.Prestat.dir("/") };
  }

  override fd_fdstat_get(): ReturnType<Fd["fd_fdstat_get"]> {
    return { ret: 0, fdstat: new wasi.Fdstat(wasi.FILETYPE_DIRECTORY, 0) };
  }

  override path_open(_: number, path: string, flags: number): ReturnType<Fd["path_open"]> {
    const name = path.replace(/^\.\//, "");
    const stream = this.streams.get(name);
    if (stream) return { ret: 0, fd_obj: stream };
    if (flags & wasi.OFLAGS_CREAT) {
      const sink = (flags & wasi.OFLAGS_TRUNC ? undefined : this.written.get(name)) ?? this.newSink(name);
      this.written.set(name, sink);
      return { ret: 0, fd_obj: sink };
    }
    const exists = this.inputs.includes(name);
    return exists ? { ret: 0, fd_obj: reading(this.input) } : { ret: wasi.ERRNO_NOENT, fd_obj: null };
  }
}
