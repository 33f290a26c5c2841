/** The page's language, and its sentences in that language. */

import type { Language } from "./engine/types";
import { PHRASES } from "./phrases";
import { load, save } from "./store";

export type Phrase = keyof typeof PHRASES;

let current: Language = (load("setting", "language") ?? navigator.language).startsWith("zh") ? "zh" : "en";

export const language = (): Language => current;

export function switchLanguage(): void {
  save("setting", "language", (current = current === "zh" ? "en" : "zh"));
}

/** `{0}` stands for the first value. */
export function sayIn(language: Language, phrase: Phrase, ...values: (string | number)[]): string {
  return PHRASES[phrase][language === "zh" ? 1 : 0].replace(/\{(\d)\}/g, (_, index) => String(values[Number(index)]));
}

export function say(phrase: Phrase, ...values: (string | number)[]): string {
  return sayIn(current, phrase, ...values);
}
