/** Check my program. */

import example from "../../../examples/greedy.cpp?raw";
import { button, type Child, field, fill, h, paragraphs, select } from "../dom";
import { quick } from "../engine/client";
import type { About, Dialect } from "../engine/types";
import { openButton, takeDrops } from "../files";
import { problemButton, statement } from "../picker";
import { problemOf } from "../problems";
import { go, type Route } from "../route";
import { language, say } from "../words";
import { byHand } from "./by-hand";
import { reportView } from "./report";
import { type Session, sessionOf } from "./session";
import { megabytes } from "./test";
import { missingBytes } from "./toolchains";

const EXAMPLE_PROBLEM = "pick-two";

/** People paste their program first, and only then see that the problem is another. */
let previous: { session: Session; title: string } | undefined;

function introduction(about: About, session: Session, earlier: typeof previous): Child {
  const tryExample = () => {
    if (sessionOf(EXAMPLE_PROBLEM).isEmpty) sessionOf(EXAMPLE_PROBLEM).open(example, "greedy.cpp");
    go({ view: "check", problem: EXAMPLE_PROBLEM });
  };
  return [
    h("h2", {}, say("checkTitle")),
    paragraphs([say("checkIntroduction"), ...(about.method ? [say("classIsFine", about.method)] : [])]),
    earlier &&
      session.isEmpty &&
      !earlier.session.isEmpty &&
      h(
        "p",
        {},
        button(say("useProgramOf", earlier.title), () => session.copy(earlier.session)),
      ),
    // It must not replace a program of the reader's.
    sessionOf(EXAMPLE_PROBLEM).isEmpty && h("p", {}, button(say("tryExample"), tryExample)),
    statement(about, true),
  ];
}

/** The button that starts and stops a test, beside how far it has come. */
function controls(session: Session): { element: HTMLElement; update: () => void } {
  const action = button("", () => (session.progress ? session.stop() : session.check()), "primary");
  const [bar, status] = [h("progress", { "aria-label": say("progress") }), h("span", { className: "soft" })];
  const update = () => {
    const { progress, dialect } = session;
    action.textContent = say(progress ? "stop" : "checkIt");
    action.disabled = !progress && session.isEmpty;
    bar.hidden = !progress;
    if (progress?.share === undefined) bar.removeAttribute("value");
    else bar.value = progress.share;
    if (progress) status.textContent = say(progress.phrase, ...(progress.values ?? []));
    if (progress || dialect === "other") return;
    void missingBytes(dialect).then((bytes) => {
      if (!session.progress) status.textContent = bytes > 0 ? say("firstUse", megabytes(bytes)) : say("editorKeys");
    });
  };
  return { element: h("div", { className: "row run" }, action, bar, status), update };
}

export async function check(route: Route, signal: AbortSignal): Promise<HTMLElement> {
  const [key, session] = [route.problem, sessionOf(route.problem)];
  const about = await quick.ask("about", { problem: problemOf(key) });
  const dialects: [string, string][] = [
    ["cpp", "C++"],
    ["c", "C"],
    ["python", "Python"],
    ["other", say("otherLanguage")],
  ];
  const dialect = select(dialects, session.dialect, (value) => session.choose(value as Dialect | "other"));
  const open = (text: string, name: string) => session.open(text, name);
  const choices = h(
    "div",
    { className: "row" },
    field(say("programLanguage"), dialect, "inline"),
    openButton(say("openFile"), open),
  );
  const earlier = previous;
  if (!session.isEmpty || !previous || previous.session.isEmpty) previous = { session, title: about.title };
  const run = controls(session);
  const program = h("section", { className: "program" }, run.element, session.editor.element);
  const outdated = h("p", { className: "box doubt" }, say("outdated"));
  const [report, manual] = [h("section", { className: "report", "aria-label": say("report") }), h("div")];
  const lead = h("div", { className: "lead" }, problemButton(route, about.title), choices);
  const element = h("div", { className: "checking" }, lead, program, report, manual);
  takeDrops(element, open);

  const showResult = () => {
    const { result } = session;
    const shown = result?.reports[language()];
    report.dataset.verdict = shown?.verdict ?? "";
    report.dataset.causes = shown?.causes?.join(" ") ?? "";
    const reveal = (line: number) => session.editor.reveal(line, true);
    fill(
      report,
      result && shown
        ? [outdated, reportView(shown, key, result.submission, reveal), statement(about, false)]
        : introduction(about, session, earlier),
    );
  };
  const showDialect = () => {
    const isOther = (dialect.value = session.dialect) === "other";
    program.hidden = report.hidden = isOther;
    manual.hidden = !isOther;
    if (isOther && !manual.firstChild) fill(manual, byHand(key, about, signal));
  };
  let wasEmpty = session.isEmpty;
  const listener: Session["listener"] = (change) => {
    if (change === "dialect") showDialect();
    // The introduction's offers stand only while they would replace nothing.
    if (change === "result" || (!session.result && wasEmpty !== session.isEmpty)) showResult();
    wasEmpty = session.isEmpty;
    // On a phone the report is below the editor, and a screen reader must hear of it too.
    if (change === "result" && !session.editor.element.contains(document.activeElement))
      report.querySelector<HTMLElement>(".verdict h2")?.focus();
    outdated.hidden = !session.isOutdated;
    run.update();
  };
  if (!signal.aborted) session.listener = listener;
  showResult();
  listener("dialect");
  return element;
}
