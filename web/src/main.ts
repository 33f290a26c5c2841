/** The frame of every screen, and which screen is shown. */

import { button, fill, h } from "./dom";
import { faultOf } from "./engine/client";
import { catchStrayDrops } from "./files";
import icon from "./icon.svg";
import { learn } from "./learn";
import { faultBox, notices, notify } from "./notices";
import { problemButton } from "./picker";
import { isOwn, problemOf } from "./problems";
import { address, readRoute, type Route, settle, VIEWS } from "./route";
import { hasUnsavedWork, save, storeEvents } from "./store";
import "./style.css";
import { applyTheme, switchTheme } from "./theme";
import { language, say, switchLanguage } from "./words";

const SCREENS: Record<Route["view"], (route: Route, signal: AbortSignal) => Promise<HTMLElement>> = {
  learn,
  check: async (...given) => (await import("./check/view")).check(...given),
  make: async (...given) => (await import("./make/view")).make(...given),
};

const [header, main, footer] = [h("header", { id: "top" }), h("main", { tabIndex: -1 }), h("footer")];
let shown: AbortController | undefined;

function showFrame({ view: current, problem }: Route): void {
  const hadFocus = [...header.querySelectorAll("a, button")].indexOf(document.activeElement as Element);
  const tab = (view: Route["view"]) =>
    h("a", { href: address({ view, problem }), "aria-current": view === current ? "page" : "false" }, say(view));
  const otherLanguage = button(say("otherTongue"), () => (switchLanguage(), void show()));
  otherLanguage.lang = language() === "zh" ? "en" : "zh-Hans";
  const theme = h(
    "button",
    { type: "button", onclick: switchTheme, title: say("theme"), "aria-label": say("theme") },
    h("span", { className: "half-moon" }),
  );
  document.documentElement.lang = language() === "zh" ? "zh-Hans" : "en";
  document.title = `${say(current)} · ${problemOf(problem).name} · latticewalk`;
  fill(
    header,
    h("span", { className: "brand" }, h("img", { src: icon, alt: "" }), "latticewalk"),
    h("nav", {}, VIEWS.map(tab)),
    h("div", { className: "row" }, otherLanguage, theme),
  );
  fill(footer, say("staysHere"), " ", h("a", { href: "licences.txt" }, say("licences")));
  header.querySelectorAll<HTMLElement>("a, button")[hadFocus]?.focus();
}

async function show(): Promise<void> {
  shown?.abort();
  const { signal } = (shown = new AbortController());
  const { route, trouble } = readRoute();
  document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
  if (trouble) notify(say(trouble), true);
  else settle(route);
  showFrame(route);
  let screen: HTMLElement;
  try {
    screen = await SCREENS[route.view](route, signal);
    if (route.view !== "make") save("setting", "problem", route.problem);
    if (route.view !== "make" && !isOwn(route.problem)) save("setting", "catalogue", route.problem);
  } catch (error) {
    const picker = problemButton(route, problemOf(route.problem).name);
    screen = h("div", { className: "lost" }, picker, faultBox({ ...faultOf(error), help: null }));
  }
  if (signal.aborted) return;
  const hadFocus = main.contains(document.activeElement);
  fill(main, screen);
  if (hadFocus) main.focus({ preventScroll: true });
  // A screen may have settled on another problem.
  if (route.view === "make" && !trouble) showFrame(readRoute().route);
}

async function workOffline(): Promise<void> {
  const registration = await navigator.serviceWorker.register("service-worker.js");
  const offerUpdate = () => {
    const { waiting } = registration;
    if (!waiting || !navigator.serviceWorker.controller) return;
    navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
    notify(
      say("newVersion"),
      true,
      button(say("reload"), () => waiting.postMessage(null)),
    );
  };
  registration.addEventListener("updatefound", () =>
    registration.installing?.addEventListener("statechange", offerUpdate),
  );
  offerUpdate();
}

applyTheme();
catchStrayDrops();
fill(document.body, header, main, footer, notices);
addEventListener("hashchange", () => void show());
storeEvents.addEventListener("unsaved", () => notify(say("unsaved"), true));
addEventListener("beforeunload", (event) => hasUnsavedWork() && event.preventDefault());
// A page without https has no service worker, and works while its host is in reach.
void show()
  .then(workOffline)
  .catch(() => undefined);
