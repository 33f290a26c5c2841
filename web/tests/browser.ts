// CHROMIUM names the browser. Otherwise it is `chromium` on PATH.
import { execFileSync } from "node:child_process";

export const LAUNCH = {
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-gpu", "--disable-quic"],
};
