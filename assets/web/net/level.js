// A level's tiles, as in netcode/protocol/tiles.py.
import { TILES } from "./constants.js";

export class Level {
  changed = new Set(); // the numbers of tiles, until whoever draws them has taken note

  constructor({ size, columns, kinds, runs }) {
    const counted = [...runs.matchAll(/([a-zA-Z])(\d*)/g)];
    const repeated = ([, letter, count]) =>
      Array(Math.min(count || 1, TILES.MOST_TILES)).fill(TILES.CODES.indexOf(letter));
    const codes = Uint8Array.from(counted.flatMap(repeated));
    Object.assign(this, { size, columns, kinds, codes, rows: codes.length / columns });
    // It has an empty row more, by which a rule tells a level from none.
    this.solid = Array.from({ length: this.rows + 1 }, () => new Uint8Array(columns));
    codes.forEach((code, number) => this.#put(number, code));
  }

  apply({ changes }) {
    for (const [number, code] of changes) {
      this.#put(number, code);
      this.changed.add(number);
    }
  }

  #put(number, code) {
    this.codes[number] = code;
    this.solid[Math.floor(number / this.columns)][number % this.columns] = this.kinds[code].solid;
  }
}
