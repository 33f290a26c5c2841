import js from "@eslint/js";
import typescript from "typescript-eslint";

export default typescript.config(
  { ignores: ["dist", "generated", "test-results"] },
  js.configs.recommended,
  // Undefined names are left to the type checker, which knows the browser's.
  { rules: { "no-undef": "off" } },
  {
    files: ["src/**/*.ts", "tools/*.ts", "toolchain/*.ts", "vite.config.ts"],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
  },
);
