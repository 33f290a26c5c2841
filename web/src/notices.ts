/** What is said over the page: short notices, dialogs, and why something cannot be done. */

import { button, type Child, fill, h, paragraphs, prose } from "./dom";
import type { Fault } from "./engine/types";
import { say } from "./words";

const BRIEFLY = 2500;

export const notices = h("div", { id: "notices", role: "status" });

export function notify(text: string, stays = false, action?: HTMLElement): void {
  const notice: HTMLElement = h("p", { className: "notice" }, h("span", {}, prose(text)), action);
  if (stays) notice.append(button(say("close"), () => notice.remove()));
  else setTimeout(() => notice.remove(), BRIEFLY);
  fill(
    notices,
    [...notices.children].filter((other) => other.textContent !== notice.textContent),
    notice,
  );
}

export interface Dialog {
  element: HTMLDialogElement;
  body: HTMLElement;
}

/** It is thrown away when it closes, and the focus goes back to where it was. */
export function openDialog(title: string, className: string, ...contents: Child[]): Dialog {
  const body = h("div", { className: "body" }, contents);
  const element: HTMLDialogElement = h(
    "dialog",
    { className, "aria-label": title },
    h(
      "header",
      {},
      h("h2", {}, title),
      button(say("close"), () => element.close()),
    ),
    body,
  );
  element.addEventListener("close", () => element.remove());
  document.body.append(element);
  element.showModal();
  return { element, body };
}

export function faultBox({ message, help, tooLarge, place }: Fault): HTMLElement {
  const where = place && say(place.within === "input" ? "lineOfInput" : "lineOfFile", place.line);
  const advice = [help, tooLarge && say("tooLargeHere")].filter((text) => typeof text === "string");
  return h(
    "div",
    { className: "box bad" },
    h("p", {}, where && h("strong", {}, where), prose(message)),
    paragraphs(advice, "soft"),
  );
}
