import { defineConfig } from "@playwright/test";
import { LAUNCH } from "./tests/browser";

export default defineConfig({
  projects: [
    { name: "tests", testDir: "tests" },
    { name: "bench", testDir: "bench" },
  ],
  // A test of a program uses both cores, and a second one beside it would make runs time out.
  workers: 1,
  timeout: 180_000,
  expect: { timeout: 20_000 },
  reporter: "list",
  use: { launchOptions: LAUNCH, locale: "en-GB", viewport: { width: 1280, height: 720 } },
});
