import { defineConfig } from "vite";
import { lessonScript } from "./tools/lesson-script.ts";
import { licences } from "./tools/licences.ts";
import { offline } from "./tools/offline.ts";
import { policy } from "./tools/policy.ts";
import { toolchains } from "./tools/toolchains.ts";

export default defineConfig({
  // Relative addresses let the site stand in any folder of a host.
  base: "./",
  // The last Chrome that runs on Windows 7, which school computers still have.
  build: { target: "chrome109", assetsInlineLimit: 0, chunkSizeWarningLimit: 1000 },
  plugins: [toolchains(), lessonScript(), policy(), licences(), offline()],
});
