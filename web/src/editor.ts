/** CodeMirror, for programs and problem files. It is loaded only where one is shown. */

import {
  defaultKeymap,
  history,
  historyKeymap,
  indentWithTab,
  isolateHistory,
  temporarilySetTabFocusMode,
} from "@codemirror/commands";
import { cpp } from "@codemirror/lang-cpp";
import { python } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { Compartment, EditorState, type Extension, StateEffect, StateField } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  keymap,
  lineNumbers,
  placeholder,
  WidgetType,
} from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { h, prose } from "./dom";

const SYNTAXES = { c: cpp, cpp, python, toml: () => StreamLanguage.define(toml) };
export type Syntax = keyof typeof SYNTAXES;

/** Without a column, it is about the whole line. */
export interface Remark {
  line: number;
  column?: number;
  length?: number;
  message: string;
  severity: "error" | "warning";
}

export interface EditorOptions {
  text: string;
  label: string;
  syntax: Syntax;
  hint?: string;
  /** Without it, the text can only be read. `isPasted` is whether all of it came at once. */
  changed?: (text: string, isPasted: boolean) => void;
  /** For Ctrl-Enter. */
  submit?: () => void;
}

/** A remark's words, under its line. */
class Words extends WidgetType {
  constructor(private readonly remark: Remark) {
    super();
  }

  toDOM(): HTMLElement {
    return h("div", { className: `remark ${this.remark.severity}` }, prose(this.remark.message));
  }
}

const setWords = StateEffect.define<DecorationSet>();
const words = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (shown, { effects, changes }) => effects.find((effect) => effect.is(setWords))?.value ?? shown.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

export class Editor {
  readonly element = h("div", { className: "editor" });
  private readonly syntax = new Compartment();
  private readonly view: EditorView;

  constructor({ text, label, syntax, hint, changed, submit }: EditorOptions) {
    const keys = [
      { key: "Mod-Enter", run: () => (submit?.(), true) },
      // Tab indents, so Escape must let the keyboard out.
      { key: "Escape", run: temporarilySetTabFocusMode },
      indentWithTab,
      ...defaultKeymap,
      ...historyKeymap,
    ];
    const listener = EditorView.updateListener.of(({ docChanged, state, changes, startState, transactions }) => {
      const isWhole = changes.touchesRange(0) && changes.touchesRange(startState.doc.length);
      const isPaste = transactions.some((transaction) => transaction.isUserEvent("input.paste"));
      if (docChanged) changed?.(state.doc.toString(), Boolean(isWhole) && isPaste);
    });
    const editing: Extension = [
      history(),
      keymap.of(keys),
      indentOnInput(),
      lintGutter(),
      words,
      listener,
      placeholder(hint ?? ""),
    ];
    const extensions = [
      lineNumbers(),
      bracketMatching(),
      indentUnit.of("    "),
      syntaxHighlighting(classHighlighter),
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
      EditorView.lineWrapping,
      this.syntax.of(SYNTAXES[syntax]()),
      changed ? editing : EditorState.readOnly.of(true),
    ];
    this.view = new EditorView({ doc: text, extensions, parent: this.element });
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  /** Undo brings the old text back. */
  set text(insert: string) {
    if (insert === this.text) return;
    this.remark([]);
    this.view.dispatch({
      changes: { from: 0, to: this.view.state.doc.length, insert },
      annotations: isolateHistory.of("full"),
    });
  }

  setSyntax(syntax: Syntax): void {
    this.view.dispatch({ effects: this.syntax.reconfigure(SYNTAXES[syntax]()) });
  }

  /** Replaces the remarks. */
  remark(remarks: Remark[]): void {
    const { state } = this.view;
    const placed = remarks.map((remark) => {
      const { from: start, to: end, text } = this.line(remark.line);
      const from = Math.min(start + (remark.column ?? text.length - text.trimStart().length), end);
      return { remark, end, from, to: remark.length ? Math.min(from + remark.length, end) : end };
    });
    const widgets = placed.map(({ remark, end }) =>
      Decoration.widget({ widget: new Words(remark), block: true, side: 1 }).range(end),
    );
    const marks = placed.map(({ remark: { message, severity }, from, to }) => ({ from, to, message, severity }));
    this.view.dispatch(setDiagnostics(state, marks), { effects: setWords.of(Decoration.set(widgets, true)) });
  }

  reveal(line: number, takesFocus: boolean): void {
    const { from } = this.line(line);
    if (takesFocus) {
      this.view.dispatch({ selection: { anchor: from }, effects: EditorView.scrollIntoView(from, { y: "center" }) });
      this.view.focus();
    } else {
      // CodeMirror's own way would move the page too.
      const { scrollDOM } = this.view;
      scrollDOM.scrollTop = this.view.lineBlockAt(from).top - scrollDOM.clientHeight / 2;
    }
  }

  private line(number: number): { from: number; to: number; text: string } {
    const { doc } = this.view.state;
    return doc.line(Math.min(Math.max(Math.trunc(number) || 1, 1), doc.lines));
  }
}
