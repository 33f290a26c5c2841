/** A report on the screen. */

import DOMPurify from "dompurify";
import { button, type Child, h, listing, paragraphs, prose } from "../dom";
import type { Remark } from "../editor";
import type { Report, Submission } from "../engine/types";
import { copyButton, download } from "../files";
import { faultBox } from "../notices";
import { argumentOf, problemOf } from "../problems";
import { address } from "../route";
import { figureRoot } from "../theme";
import { type Phrase, say } from "../words";

export const SOURCE_NAMES = { c: "main.c", cpp: "main.cpp", python: "main.py" };
const HEADINGS: Record<string, [Phrase, string] | undefined> = {
  accepted: ["accepted", "good"],
  undecided: ["undecided", "doubt"],
  "not-built": ["notBuilt", "bad"],
};
const LONGEST_LINKED = 20_000;

export function remarksOf({ verdict, errors = [], leads = [] }: Report): Remark[] {
  const severity = ["accepted", "undecided"].includes(verdict) ? "warning" : "error";
  return [...errors, ...leads].flatMap(({ line, message }) => (line ? [{ line, message, severity }] : []));
}

export function reportView(report: Report, key: string, submission: Submission, reveal: (line: number) => void): Child {
  if (report.fault) return faultBox(report.fault);
  const [phrase, mood] = HEADINGS[report.verdict] ?? [undefined, "bad"];
  const heading = h("h2", { tabIndex: -1 }, phrase ? say(phrase) : String(report.heading));
  const atLine = (line: number | null, message: string, quote?: string) =>
    h(
      "li",
      {},
      line ? button(say("lineNumber", line), () => reveal(line), "line") : null,
      quote && h("code", {}, quote),
      h("p", {}, prose(message)),
    );
  const places = [
    ...(report.errors ?? []).map(({ line, message }) => atLine(line, message)),
    ...(report.leads ?? []).map(({ line, message, quote }) => atLine(line, message, quote)),
  ];
  const causes = (report.explanations ?? []).map(([title, text]) => [h("h3", {}, String(title)), paragraphs([text])]);
  return [
    h("div", { className: `box verdict ${mood}` }, heading, paragraphs(report.reasons), paragraphs(report.outcome)),
    causes.length > 0
      ? h("div", { className: "box cause" }, causes, paragraphs(report.evidence, "soft"))
      : paragraphs(report.evidence),
    places.length > 0 && h("ul", { className: "places" }, places),
    failingCase(report, key),
    paragraphs(report.clues),
    paragraphs(report.working, "formula"),
    paragraphs(report.notes, "soft"),
    ["undecided", "not-built"].includes(report.verdict) && commandAdvice(key, submission),
  ];
}

function failingCase({ input, expected, actual, stderr, figures }: Report, key: string): Child {
  if (typeof input !== "string") return null;
  const texts: [Phrase, string | undefined][] = [
    ["input", input],
    ["rightOutput", expected],
    ["yourOutput", actual],
    ["yourErrors", stderr || undefined],
  ];
  const shown = texts.map(
    ([phrase, text]) =>
      text !== undefined &&
      h("div", {}, h("h3", {}, say(phrase)), listing(say(phrase), String(text) || say("nothing"))),
  );
  const lesson = h(
    "a",
    { href: address({ view: "learn", problem: key, input }), className: "button" },
    say("seeLesson"),
  );
  const save = button(say("downloadInput"), () => download(`${problemOf(key).name}-fail.in`, input));
  return [
    h("div", { className: "texts" }, shown),
    figures && figuresView(figures),
    h(
      "div",
      { className: "row" },
      input.length <= LONGEST_LINKED && lesson,
      copyButton(() => input, say("copyInput")),
      save,
    ),
  ];
}

/** The markup has been where the program ran, so only shapes are taken from it. */
function figuresView(markup: string): HTMLElement {
  const options = {
    USE_PROFILES: { svg: true },
    FORBID_TAGS: ["a", "image", "style"],
    RETURN_DOM_FRAGMENT: true as const,
  };
  const figures = h("div", { className: "lesson still", tabIndex: 0 }, DOMPurify.sanitize(markup, options));
  figures.querySelector(".key")?.before(h("div", { className: "break" }));
  const host = h("div", { className: "figures", role: "group", "aria-label": say("failingBoard") });
  figureRoot(host).append(figures);
  return host;
}

function commandAdvice(key: string, { language, text }: Submission): Child {
  const problem = problemOf(key);
  const command = `latticewalk stress ${argumentOf(problem)} ${SOURCE_NAMES[language]}`;
  const saving = (name: string, contents: string) => button(say("downloadNamed", name), () => download(name, contents));
  return [
    h("h3", {}, say("useCommand")),
    paragraphs([say("commandNeeds")]),
    listing(say("command"), command),
    h(
      "div",
      { className: "row" },
      copyButton(() => command),
      saving(SOURCE_NAMES[language], text),
      problem.file !== undefined && saving(argumentOf(problem), problem.file),
    ),
  ];
}
