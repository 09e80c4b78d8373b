// The arithmetic of rules. game/engine/rules/operations.py is the reference.
import { LARGEST_NUMBER } from "./constants.js";

const guarded = (operation) => (a, b) => {
  const result = operation(a, b);
  return Number.isFinite(result) ? result + 0 : 0;
};
// Python's remainder has the sign of the divisor, and JavaScript's that of the dividend.
const overshoots = (rest, b) => rest !== 0 && rest < 0 !== b < 0;

function floorDivide(a, b) {
  const quotient = (a - (a % b)) / b - overshoots(a % b, b);
  return Math.floor(quotient) + (quotient - Math.floor(quotient) > 0.5);
}

/** A half goes to the even neighbour. */
const round = (a) => (Math.abs(a % 1) === 0.5 ? 2 * Math.round(a / 2) : Math.round(a));
const pow = (a, b) => (a === 1 || (a === -1 && Math.abs(b) === Infinity) ? 1 : a ** b);
const FROM_MATH = "floor ceil trunc sqrt exp log sin cos asin acos atan2".split(" ");

/** Less +, - and *, which the interpreter does itself. */
export const OPERATIONS = {
  ...Object.fromEntries(FROM_MATH.map((word) => [word, guarded(Math[word])])),
  negate: (a) => -a,
  abs: Math.abs,
  round: guarded(round),
  "/": guarded((a, b) => a / b),
  "//": guarded(floorDivide),
  "%": guarded((a, b) => (overshoots(a % b, b) ? (a % b) + b : a % b)),
  pow: guarded(pow),
  min: (a, b) => (b < a ? b : a),
  max: (a, b) => (b > a ? b : a),
  "<": (a, b) => +(a < b),
  "<=": (a, b) => +(a <= b),
  ">": (a, b) => +(a > b),
  ">=": (a, b) => +(a >= b),
  "==": (a, b) => +(a === b),
  "!=": (a, b) => +(a !== b),
  "&": (a, b) => a & b,
  "|": (a, b) => a | b,
  "^": (a, b) => a ^ b,
};

/** What a field of each kind holds after a value is written over its old one. */
export const STORES = {
  f32: (value, old) => (Math.abs(value) < LARGEST_NUMBER ? value : old),
  i32: (value, old) => (Number.isFinite(value) ? value | 0 : old),
  u8: (value, old) => (Number.isFinite(value) ? value & 255 : old),
};
