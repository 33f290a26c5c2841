/** Clang's script, as `tools/clang.ts` changes it. */

import type { RunOptions, Tree } from "@yowasp/clang";

export function setFetch(fetch: (name: string) => Promise<Response>): void;
/** With `synchronously`, it gives the files themselves. It throws where the tool fails. */
export function runClang(words: string[] | null, files: Tree, options: RunOptions): Tree | Promise<Tree>;
