/** A problem's program and its latest test. They outlast the screen, so a test goes on while the reader looks elsewhere. */

import { Editor } from "../editor";
import type { Dialect, Reports, Submission } from "../engine/types";
import { problemOf } from "../problems";
import { load, save, watch } from "../store";
import { language, say } from "../words";
import { remarksOf } from "./report";
import { type Progress, test } from "./test";

const SEARCH_SECONDS = 5;
const ENDINGS: Record<string, Dialect | undefined> = { c: "c", cpp: "cpp", cc: "cpp", cxx: "cpp", py: "python" };

const sessions = new Map<string, Session>();
/** There is one compiler, so a new test ends the last. */
let running: AbortController | undefined;

export function sessionOf(key: string): Session {
  const session = sessions.get(key) ?? new Session(key);
  sessions.set(key, session);
  return session;
}

/** The language that pasted text is plainly in, if that is not the chosen one. */
function evidentDialect(text: string, chosen: Dialect): Dialect {
  const isOfC = /^\s*#\s*include\b|^\s*public:/m.test(text);
  if (isOfC) return chosen === "c" && !/\bstd\b|\bclass\b|<iostream>/.test(text) ? "c" : "cpp";
  return /^\s*(def \w+\(|import \w+$|from \w+ import )|\bprint\(.*\)$|\binput\(\)/m.test(text) ? "python" : chosen;
}

export class Session {
  dialect: Dialect | "other";
  progress?: Progress;
  result?: { submission: Submission; reports: Reports };
  /** The screen that shows it. */
  listener?: (change: "dialect" | "text" | "progress" | "result") => void;
  private made?: { editor: Editor; language: string };
  private text: string;
  private stopper?: AbortController;

  constructor(private readonly key: string) {
    const stored = load("program", key);
    [this.text, this.dialect] = [stored?.text ?? "", stored?.language ?? "cpp"];
    watch("program", key, new AbortController().signal, () => {
      const { text = this.text, language = this.dialect } = load("program", key) ?? {};
      [this.text, this.dialect] = [text, language];
      this.editor.text = text;
      this.listener?.("dialect");
    });
  }

  /** It is kept, with its history of changes, until the page's language changes. */
  get editor(): Editor {
    if (this.made?.language !== language()) {
      const changed = (text: string, isPasted: boolean) => {
        if (text !== this.text) this.store(text);
        if (isPasted && this.dialect !== "other") queueMicrotask(() => this.choose(evidentDialect(text, this.syntax)));
        this.listener?.("text");
      };
      const options = { label: say("yourProgram"), hint: say("pasteHere"), changed, submit: () => void this.check() };
      this.made = { editor: new Editor({ ...options, text: this.text, syntax: this.syntax }), language: language() };
      this.showRemarks();
    }
    return this.made.editor;
  }

  /** Whether the report is on another text or problem than the present one. */
  get isOutdated(): boolean {
    const tested = this.result?.submission;
    return (
      tested?.text !== this.text || tested.language !== this.dialect || tested.problem.file !== problemOf(this.key).file
    );
  }

  get isEmpty(): boolean {
    return this.text.trim() === "";
  }

  private get syntax(): Dialect {
    return this.dialect === "other" ? "cpp" : this.dialect;
  }

  choose(dialect: Dialect | "other"): void {
    if (dialect === this.dialect) return;
    this.dialect = dialect;
    this.store(this.text);
    this.editor.setSyntax(this.syntax);
    this.listener?.("dialect");
  }

  open(text: string, name: string): void {
    const ending = name.toLowerCase().split(".").at(-1) ?? "";
    if (/^(java|pas|rs|go|cs|js|kt)$/.test(ending)) return this.choose("other");
    this.editor.text = text;
    this.choose(ENDINGS[ending] ?? evidentDialect(text, this.syntax));
  }

  copy(other: Session): void {
    this.editor.text = other.text;
    this.choose(other.dialect);
  }

  async check(): Promise<void> {
    if (this.dialect === "other" || this.isEmpty) return;
    running?.abort();
    const stopper = (running = this.stopper = new AbortController());
    const submission = { problem: problemOf(this.key), language: this.dialect, text: this.text };
    const show = (progress?: Progress) => {
      if (this.stopper !== stopper) return;
      this.progress = progress;
      this.listener?.("progress");
    };
    this.finish(undefined);
    // The same seed again, so that a mended program meets the input that it failed.
    const reports = await test(submission, { seed: 1, seconds: SEARCH_SECONDS }, stopper.signal, show).catch(
      () => undefined,
    );
    show(undefined);
    if (this.stopper !== stopper) return;
    this.stopper = undefined;
    this.finish(reports && { submission, reports });
  }

  stop(): void {
    this.stopper?.abort();
  }

  private finish(result: Session["result"]): void {
    this.result = result;
    this.showRemarks();
    this.listener?.("result");
  }

  private showRemarks(): void {
    const remarks = this.result && !this.isOutdated ? remarksOf(this.result.reports[language()]) : [];
    this.made?.editor.remark(remarks);
    if (remarks[0]) this.made?.editor.reveal(remarks[0].line, false);
  }

  private store(text: string): void {
    this.text = text;
    save("program", this.key, { language: this.dialect, text });
  }
}
