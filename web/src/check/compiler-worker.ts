/** Builds a program, and then builds it again with checks. It never runs one. */

import init, { build, buildChecked } from "../../generated/engine";
import type { Reports, Submission } from "../engine/types";
import { Clang, type Executable } from "./clang";
import type { Files } from "./files";

export interface Order {
  module: WebAssembly.Module;
  files: Files;
  submission: Submission;
}

export interface Checked {
  /** What `buildChecked` gave. */
  facts: string;
  executable?: Executable;
}

/** After `built` comes `checked`. */
export type Delivery =
  { built: unknown; executable: Executable } | { checked: Checked } | { report: Reports } | { crash: string };

const clang = new Clang();
const deliver = (delivery: Delivery): void => self.postMessage(delivery);

self.onmessage = async ({ data: { module, files, submission } }: MessageEvent<Order>) => {
  try {
    await Promise.all([init({ module_or_path: module }), clang.load(files)]);
    const result = JSON.parse(build(JSON.stringify(submission), clang)) as { built: unknown; report?: Reports };
    if (result.report) return deliver({ report: result.report });
    if (!clang.executable) throw new Error("no program was made");
    deliver({ built: result.built, executable: clang.executable });
    const facts = buildChecked(JSON.stringify({ ...submission, built: result.built }), clang);
    deliver({ checked: { facts, executable: clang.executable } });
  } catch (error) {
    deliver({ crash: String(error) });
  }
};
