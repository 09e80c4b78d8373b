// Runs a checked tree, as closures over one array of slots. It makes no code from any text.
import { RULE } from "./constants.js";
import { OPERATIONS, STORES } from "./operations.js";

const itemOf = (list, index) => list[(((index | 0) % list.length) + list.length) % list.length];

/** A function of an entity, as a Map of its components by name, and of the world's facts. */
export function interpret(tree) {
  const slots = new Float64Array(tree.slots.length);

  function value(node) {
    if (typeof node === "number") return () => node;
    const [word, first, ...rest] = node;
    if (word === "get") return () => slots[first];
    if (word === "length") return value(tree.tables[first].length);
    const [b, c] = rest.map(value);
    if (word === "cell") return () => itemOf(itemOf(tree.tables[first], b()), c());
    const [a, operation] = [(word === "after" ? statement : value)(first), OPERATIONS[word]];
    if (word === "after") return () => (a(), b());
    if (word === "choose") return () => (a() !== 0 ? b() : c());
    return b ? () => operation(a(), b()) : () => operation(a());
  }

  /** Each returns how many blocks are to be left. */
  function statement([word, ...operands]) {
    return {
      do(...nodes) {
        const steps = nodes.map(statement);
        return () => inTurn(steps.length, (turn) => steps[turn]());
      },
      set(slot, node) {
        const [next, store] = [value(node), STORES[tree.slots[slot].kind] ?? ((each) => each)];
        return () => ((slots[slot] = store(next(), slots[slot])), 0);
      },
      if(condition, ...branches) {
        const [test, [yes, no]] = [value(condition), branches.map(statement)];
        return () => (test() !== 0 ? yes() : no());
      },
      repeat(slot, count, node) {
        const body = statement(node);
        return () => inTurn(count, (turn) => ((slots[slot] = turn), body()));
      },
      block(node) {
        const body = statement(node);
        return () => Math.max(0, body() - 1);
      },
      exit: (outerBlocks) => () => outerBlocks + 1,
    }[word](...operands);
  }

  const body = statement(tree.body);
  const required = tree.parts.filter((part) => !part.optional).map((part) => part.name);
  const held = tree.slots
    .map((slot, number) => ({ ...slot, number }))
    .filter((slot) => "part" in slot);
  return (entity, facts) => {
    if (!required.every((name) => entity.has(name))) return;
    slots.fill(0);
    RULE.WORLD.forEach((name, number) => (slots[number] = facts[name]));
    for (const { part, field, kind, number } of held)
      if (entity.has(part)) slots[number] = kind ? entity.get(part)[field] : 1;
    body();
    for (const { part, field, kind, number } of held)
      if (kind && entity.has(part) && slots[number] !== entity.get(part)[field])
        entity.get(part)[field] = slots[number];
  };
}

function inTurn(count, step) {
  for (let turn = 0; turn < count; turn++) {
    const leaving = step(turn);
    if (leaving) return leaving;
  }
  return 0;
}
