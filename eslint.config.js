import js from "@eslint/js";
import globals from "globals";

const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML"];
const tooNew = ["findLast", "findLastIndex", "hasOwn", "toSorted", "toReversed", "roundRect", "groupBy"];

export default [
  { ignores: [".venv/", "build/", "dist/"] },
  js.configs.recommended,
  {
    // iOS Safari 15 reads 2022, less what is restricted here.
    languageOptions: { ecmaVersion: 2022, globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      "no-restricted-globals": ["error", "structuredClone", "BroadcastChannel", "OffscreenCanvas"],
      "no-restricted-syntax": [
        "error",
        "StaticBlock",
        "Program > ExpressionStatement > AwaitExpression",
        "Literal[regex.pattern=/\\(\\?<[=!]/]",
      ],
      "no-restricted-properties": [
        "error",
        ...tooNew.map((property) => ({ property, message: "iOS 15.0 lacks it." })),
        ...markup.map((property) => ({ property, message: "Names are text: use dom.js." })),
      ],
    },
  },
  { files: ["assets/web/pages/boot.js"], languageOptions: { ecmaVersion: 5, sourceType: "script" } },
  { files: ["tests/**", "benchmarks/**"], languageOptions: { globals: globals.node }, rules: { "no-restricted-syntax": "off" } },
];
