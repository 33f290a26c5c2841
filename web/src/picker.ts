/** Choosing a problem, and its statement. */

import { type Child, field, fill, h, paragraphs, select } from "./dom";
import { quick } from "./engine/client";
import type { About, Listed } from "./engine/types";
import { openDialog } from "./notices";
import { ownProblems } from "./problems";
import { address, type Route } from "./route";
import { say } from "./words";

function facts({ level, topics }: Listed): string {
  return [level && say("level", level), ...topics].filter(Boolean).join(" · ");
}

export function problemButton({ view }: Route, title: string): HTMLElement {
  return h(
    "button",
    { type: "button", className: "problem", onclick: () => pick(view), "aria-haspopup": "dialog" },
    h("span", { className: "title" }, title),
    h("span", { className: "change" }, say("findProblem")),
  );
}

export function statement(about: About, open: boolean): HTMLElement | undefined {
  if (about.statement.length === 0) return undefined;
  return h(
    "details",
    { open, className: "statement" },
    h("summary", {}, say("statement")),
    paragraphs(about.statement),
    paragraphs([about.bounds.join(say("comma")), facts(about), about.source].filter(Boolean), "soft"),
  );
}

function pick(view: Route["view"]): void {
  const query = h("input", { type: "search", placeholder: say("searchHint"), spellcheck: false });
  const topic = select([["", say("anyTopic")]], "", () => void search());
  const [count, list] = [h("p", { className: "soft", role: "status" }), h("ul", { className: "found" })];
  const form = h("div", { className: "row" }, field(say("search"), query, "wide"), field(say("topic"), topic));
  const { element } = openDialog(say("findProblem"), "picker", form, count, list);

  const item = (problem: string, title: string, ...details: string[]): Child => {
    const lines = details.map((text) => h("span", { className: "soft" }, text));
    const properties = { href: address({ view, problem }), onclick: () => element.close() };
    return h("li", {}, h("a", properties, h("strong", {}, title), lines));
  };
  const search = async () => {
    const { problems, topics } = await quick.ask("problems", { query: query.value, topic: topic.value });
    if (topic.length === 1) topic.append(...topics.map(([value, title]) => h("option", { value }, title)));
    const own = ownProblems().filter(
      ([, { name }]) => !topic.value && name.toLowerCase().includes(query.value.toLowerCase()),
    );
    count.textContent =
      problems.length + own.length ? say("problemsFound", problems.length + own.length) : say("noProblemFound");
    fill(
      list,
      own.map(([key, { name }]) => item(key, name, say("ownProblem"))),
      problems.map((problem) => item(problem.name, problem.title, problem.name, facts(problem))),
    );
  };
  query.oninput = () => void search();
  query.onkeydown = (event) => {
    if (event.key === "Enter" && !event.isComposing) void search().then(() => list.querySelector("a")?.click());
  };
  query.focus();
  void search();
}
