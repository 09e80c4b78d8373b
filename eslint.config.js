import js from "@eslint/js";
import globals from "globals";

const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default [
  { ignores: [".venv/"] },
  js.configs.recommended,
  {
    // 2022 is what iOS Safari 15 reads.
    languageOptions: { ecmaVersion: 2022, globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...markup.map((property) => ({ property, message: "Names are text: use dom.js." })),
      ],
    },
  },
  { files: ["tests/**", "benchmarks/**"], languageOptions: { globals: globals.node } },
];
