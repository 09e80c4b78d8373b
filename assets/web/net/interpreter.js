// Runs a checked tree, as closures over one array of slots. It makes no code from any text.
import { RULE } from "./constants.js";
import { OPERATIONS, STORES } from "./operations.js";

const itemOf = (list, index) => list[(((index | 0) % list.length) + list.length) % list.length];

/** A function of an entity, as a Map of its components by name, and of the world's facts. It
 * replaces the components that it changes, so that earlier ticks can share the rest. */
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
    // These are most of any rule, and several times as fast without the call.
    if (word === "+") return () => a() + b();
    if (word === "-") return () => a() - b();
    if (word === "*") return () => a() * b();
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
  let next = RULE.WORLD.length;
  const parts = tree.parts.map(({ name, optional, fields }) => {
    const flag = next;
    next += 1 + fields.length;
    return { name, optional, flag, names: fields.map(([field]) => field) };
  });
  return (entity, facts) => {
    if (!parts.every(({ name, optional }) => optional || entity.has(name))) return;
    slots.fill(0);
    RULE.WORLD.forEach((name, number) => (slots[number] = facts[name]));
    const held = parts.filter(({ name }) => entity.has(name));
    for (const { name, flag, names } of held) {
      const fields = entity.get(name);
      slots[flag] = 1;
      names.forEach((field, n) => (slots[flag + 1 + n] = fields[field]));
    }
    body();
    for (const { name, flag, names } of held) {
      const old = entity.get(name);
      if (names.every((field, n) => slots[flag + 1 + n] === old[field])) continue;
      const fields = { ...old };
      names.forEach((field, n) => (fields[field] = slots[flag + 1 + n]));
      entity.set(name, fields);
    }
  };
}

function inTurn(count, step) {
  for (let turn = 0; turn < count; turn++) {
    const leaving = step(turn);
    if (leaving) return leaving;
  }
  return 0;
}
