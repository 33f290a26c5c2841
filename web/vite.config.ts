import { defineConfig } from "vite";
import { lessonScript } from "./tools/lesson-script";
import { licences } from "./tools/licences";
import { offline } from "./tools/offline";
import { policy } from "./tools/policy";
import { toolchains } from "./tools/toolchains";

export default defineConfig({
  // Relative addresses let the site stand in any folder of a host.
  base: "./",
  // The last Chrome that runs on Windows 7, which school computers still have.
  build: { target: "chrome109", assetsInlineLimit: 0, chunkSizeWarningLimit: 1000 },
  plugins: [toolchains(), lessonScript(), policy(), licences(), offline()],
});
