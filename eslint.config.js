import { readFileSync } from "node:fs";
import js from "@eslint/js";
import globals from "globals";

const unchecked = readFileSync(".ci/unchecked-js.txt", "utf8").trim().split("\n");

export default [
  { ignores: [".venv/", ".tools/", ...unchecked] },
  js.configs.recommended,
  { files: ["companion/**"], languageOptions: { globals: globals.browser } },
  { files: ["tests/**"], languageOptions: { globals: globals.node } },
];
