/** Gives the page a policy under which it can load nothing from elsewhere, and run no script that it did not bring. */

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import type { Plugin } from "vite";

export function policy(): Plugin {
  // The sandbox's frame inherits this policy, so its one script must be allowed here too.
  const frameScript = createHash("sha256").update(readFileSync("src/check/frame.js")).digest("base64");
  const rules = [
    "default-src 'self'",
    `script-src 'self' blob: 'wasm-unsafe-eval' 'sha256-${frameScript}'`,
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' blob: data:",
    "base-uri 'none'",
    "form-action 'none'",
    "object-src 'none'",
  ];
  const attrs = { "http-equiv": "Content-Security-Policy", content: rules.join("; ") };
  return { name: "policy", transformIndexHtml: () => [{ tag: "meta", attrs, injectTo: "head-prepend" }] };
}
