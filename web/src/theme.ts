/** Light or dark: the system's choice, until the reader makes one. */

import figureStyle from "../../crates/latticewalk-draw/assets/figure.css?raw";
import lessonStyle from "../../crates/latticewalk-draw/assets/page/style.css?raw";
import ownStyle from "./lesson/shadow.css?raw";
import { load, save } from "./store";

const system = matchMedia("(prefers-color-scheme: dark)");
const sheet = new CSSStyleSheet();
sheet.replaceSync(figureStyle + lessonStyle + ownStyle);
const darkRules = [...sheet.cssRules].filter(
  (rule): rule is CSSMediaRule => rule instanceof CSSMediaRule && rule.conditionText.includes("dark"),
);

export const isDark = (): boolean => (load("setting", "theme") ?? (system.matches ? "dark" : "light")) === "dark";

export function applyTheme(): void {
  document.documentElement.dataset.theme = isDark() ? "dark" : "light";
  for (const rule of darkRules) rule.media.mediaText = isDark() ? "all" : "not all";
}
system.addEventListener("change", applyTheme);

export function switchTheme(): void {
  save("setting", "theme", isDark() ? "light" : "dark");
  applyTheme();
}

/** A place for the markup of `--draw`, whose styles and names stay apart from the page's. */
export function figureRoot(host: HTMLElement): ShadowRoot {
  const root = host.attachShadow({ mode: "open" });
  root.adoptedStyleSheets = [sheet];
  return root;
}
