// Checks and runs each tree that comes in, as the browser would. Numbers go back as text, since
// JSON has no NaN.
import { readFileSync } from "node:fs";
import { interpret } from "../../assets/web/net/interpreter.js";
import { BadTree, decodeTree } from "../../assets/web/net/tree.js";

const { scene, facts, cases } = JSON.parse(readFileSync(0, "utf8"));
const mapped = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));

function run({ text, entity }) {
  try {
    const tree = decodeTree(text, scene);
    const parts = new Map(Object.entries(entity));
    interpret(tree)(parts, facts);
    const after = mapped(Object.fromEntries(parts), (fields) => mapped(fields, String));
    return { steps: tree.steps, entity: after };
  } catch (error) {
    if (error instanceof BadTree) return null;
    throw error;
  }
}

console.log(JSON.stringify(cases.map(run)));
