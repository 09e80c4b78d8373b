// Checks a rule's tree from a server, as game/engine/rules/tree.py does.
import { INPUT_FIELDS, LARGEST_NUMBER, RULE, TILES } from "./constants.js";

export class BadTree extends Error {}

const VALUES = new Map(Object.entries(RULE.VALUES));
const STATEMENTS = new Map(Object.entries(RULE.STATEMENTS));
const isList = (list, least, most) =>
  Array.isArray(list) && list.length >= least && list.length <= most;
const isIn = (number, start, stop) => Number.isInteger(number) && number >= start && number < stop;
const isNumber = (value, largest) => typeof value === "number" && Math.abs(value) <= largest;

function need(holds, cause) {
  if (!holds) throw new BadTree(cause);
}

/** A tree that is safe to run in this scene, with its `slots`, its tables' rows and its `steps`. */
export function decodeTree(text, scene, level = null) {
  need(typeof text === "string" && text.length <= RULE.LONGEST_TEXT, "it is too long");
  const { parts, locals, tables, body } = parse(text) ?? {};
  need(isList(parts, 1, RULE.MOST_PARTS), "it has no parts, or too many");
  need(isIn(locals, 0, RULE.MOST_LOCALS + 1), "it has too many locals");
  need(isList(tables, 0, RULE.MOST_TABLES), "it has too many tables");
  const slots = [
    ...RULE.WORLD.map(() => ({})),
    ...parts.flatMap((part) => slotsOf(part, scene)),
    ...Array.from({ length: locals }, () => ({ local: true })),
  ];
  const solid = level?.solid ?? TILES.NOTHING_SOLID;
  const rows = tables.map((table) => (table === TILES.SOLID ? solid : rowsOf(table, scene)));
  const tree = { parts, slots, body, tables: rows };
  return { ...tree, steps: countSteps(tree) };
}

function parse(text) {
  try {
    return JSON.parse(text);
  } catch {
    throw new BadTree("it is not JSON");
  }
}

function slotsOf(part, scene) {
  const { name, optional, fields } = part ?? {};
  const layouts = [...scene.components, { name: "Input", fields: INPUT_FIELDS }];
  const known = layouts.find((layout) => layout.name === name)?.fields;
  const isKnown = (field) =>
    isList(field, 2, 2) &&
    field[1] !== "text" &&
    known.some(([each, kind]) => each === field[0] && kind === field[1]);
  need(typeof optional === "boolean", "a part is malformed");
  need(known && isList(fields, 0, known.length) && fields.every(isKnown), "a part is unknown");
  return [{}, ...fields.map(([, kind]) => ({ kind }))];
}

function rowsOf(table, scene) {
  const rows = typeof table === "string" ? scene.tables?.[table] : table;
  const isRow = (row) =>
    isList(row, 1, 8) &&
    row.length === rows[0].length &&
    row.every((each) => isNumber(each, LARGEST_NUMBER));
  need(isList(rows, 1, 2000) && rows.every(isRow), "a table is missing or malformed");
  return rows;
}

function countSteps({ slots, tables, body }) {
  const isSlot = (number) => isIn(number, 0, slots.length);
  const exists = {
    slot: isSlot,
    variable: (number) => isSlot(number) && (slots[number].local || slots[number].kind),
    local: (number) => isSlot(number) && slots[number].local,
    table: (number) => isIn(number, 0, tables.length),
    count: (number) => isIn(number, 0, RULE.MOST_STEPS + 1),
    block: (number, blocks) => isIn(number, 0, blocks),
  };
  let nodes = 0;

  function count(node, words, level, outerBlocks) {
    need(++nodes <= RULE.MOST_NODES, "it has too many nodes");
    need(level <= RULE.MOST_LEVELS, "it is nested too deep");
    if (words === VALUES && isNumber(node, RULE.LARGEST_CONSTANT)) return 1;
    need(Array.isArray(node) && words.has(node[0]), "it has an unknown node");
    const [[word, ...operands], form] = [node, words.get(node[0])];
    const roles = form.includes("...") ? operands.map(() => form[0]) : form;
    need(roles.length === operands.length, `${word} takes ${roles.length} operands`);
    const blocks = words === VALUES ? 0 : outerBlocks + (word === "block");
    let steps = 0;
    roles.forEach((role, index) => {
      const inner = { value: VALUES, statement: STATEMENTS }[role];
      if (inner) steps += count(operands[index], inner, level + 1, blocks);
      else need(exists[role](operands[index], blocks), `${word} names a ${role} that is not there`);
    });
    return 1 + Math.min(steps * (word === "repeat" ? operands[1] : 1), RULE.MOST_STEPS);
  }

  const steps = count(body, STATEMENTS, 1, 0);
  need(steps <= RULE.MOST_STEPS, "it could take too many steps");
  return steps;
}
