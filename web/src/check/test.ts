/** One test of a program, from the download of its compiler to the report. */

import { engineBytes, engineModule, wellFormed } from "../engine/client";
import type { Reports, Submission } from "../engine/types";
import { type Phrase, sayIn } from "../words";
import type { Delivery, Order } from "./compiler-worker";
import type { Files } from "./files";
import { openSandbox } from "./sandbox";
import type { News, Test } from "./sandbox-worker";
import { loadToolchain } from "./toolchains";

export interface Progress {
  phrase: Phrase;
  values?: number[];
  /** From 0 to 1, where it is known. */
  share?: number;
}

const PHASES: Phrase[] = ["searching", "shrinking", "explaining"];
/** A run that cannot be interrupted, such as one inside Python's own C, is given up after this long. */
const LONGEST_SILENCE = 60_000;

/** It stays loaded from test to test, unless one is stopped while it works. */
let compiler: Worker | undefined;

export const megabytes = (bytes: number): number => Math.ceil(bytes / 1e6);

function undecided(phrase: Phrase, detail = ""): Reports {
  const report = (language: "en" | "zh") => ({ verdict: "undecided", reasons: [sayIn(language, phrase, detail)] });
  return { en: report("en"), zh: report("zh") };
}

/** It rejects only if `stop` is signalled. */
export async function test(
  given: Submission,
  search: { seed: number; seconds: number },
  stop: AbortSignal,
  show: (progress: Progress) => void,
): Promise<Reports> {
  const submission = JSON.parse(JSON.stringify(given, wellFormed)) as Submission;
  const over = new AbortController();
  const stopped = new Promise<never>((_, reject) => stop.addEventListener("abort", () => reject(new Error("stopped"))));
  const work = async (): Promise<Reports> => {
    const downloading = (done: number, total: number) =>
      show({ phrase: "downloading", values: [megabytes(done), megabytes(total)], share: done / total });
    show({ phrase: "starting" });
    const files = await loadToolchain(submission.language, over.signal, downloading).catch(() => undefined);
    if (!files) return undecided("downloadFailed");
    const [port, engine] = await Promise.all([openSandbox(over.signal), engineBytes]);
    const run = (submission: Submission, program: Test["program"]) => {
      port.postMessage({ engine, submission, program, ...search } satisfies Test);
      return listen(port, over.signal, show);
    };
    show({ phrase: submission.language === "python" ? "startingPython" : "compiling" });
    if (submission.language === "python") return run(submission, { python: files });
    const next = await compile(submission, files, over.signal);
    const first = await next();
    if (!("built" in first))
      return "report" in first ? first.report : undecided("testCrashed", "crash" in first ? first.crash : "");
    const report = run({ ...submission, built: first.built }, { executable: first.executable });
    void next().then((second) => port.postMessage("checked" in second ? second.checked : undefined));
    return report;
  };
  try {
    return await Promise.race([stopped, work().catch((error) => undecided("testCrashed", String(error)))]);
  } finally {
    over.abort();
  }
}

/** Gives the function that waits for the compiler's next message. */
async function compile(submission: Submission, files: Files, over: AbortSignal): Promise<() => Promise<Delivery>> {
  const module = await engineModule;
  over.throwIfAborted();
  const worker = (compiler ??= new Worker(new URL("./compiler-worker.ts", import.meta.url)));
  let isIdle = false;
  over.addEventListener("abort", () => {
    if (isIdle) return;
    worker.terminate();
    compiler = undefined;
  });
  worker.postMessage({ module, files, submission } satisfies Order);
  return () =>
    new Promise((resolve) => {
      worker.onerror = ({ message }) => resolve({ crash: message });
      worker.onmessage = ({ data }: MessageEvent<Delivery>) => {
        isIdle = "checked" in data || "report" in data;
        resolve(data);
      };
    });
}

function listen(port: MessagePort, over: AbortSignal, show: (progress: Progress) => void): Promise<Reports> {
  return new Promise((resolve) => {
    const watch = () => setTimeout(() => resolve(undecided("testHung")), LONGEST_SILENCE);
    let watchdog = watch();
    over.addEventListener("abort", () => {
      clearTimeout(watchdog);
      port.close();
    });
    port.onmessage = ({ data: news }: MessageEvent<News>) => {
      if ("report" in news) return resolve(JSON.parse(news.report) as Reports);
      if ("crash" in news) return resolve(undecided("testCrashed", news.crash));
      clearTimeout(watchdog);
      if ("waitsForCompiler" in news) return show({ phrase: "seekingLeads" });
      watchdog = watch();
      show({ phrase: PHASES[news.phase] ?? "searching", values: [Number(news.runs)] });
    };
  });
}
