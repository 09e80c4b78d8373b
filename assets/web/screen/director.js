// Picks the heat that the projector shows. It knows no game, and is told the time, in seconds.

export const SHORTEST_SHOT = 6;
const USUAL_SHOT = 15;

export class Director {
  group = null;
  #cutAt = -Infinity;
  #shownAt = new Map(); // when each group was last on show
  #owesATurn = false; // the last cut went to the action, so the next goes to a group that waits

  /** `heats` are those still playing, each a `group` and its `interest`. The round has `left` seconds. */
  pick(now, heats, left, pinned = null) {
    const current = heats.find(({ group }) => group === this.group);
    if (current) this.#shownAt.set(this.group, now);
    if (heats.some(({ group }) => group === pinned)) return this.cutTo(pinned, now);
    const shownFor = now - this.#cutAt;
    const lastShown = ({ group }) => this.#shownAt.get(group) ?? -1e9;
    const others = heats
      .filter((heat) => heat !== current)
      .sort((a, b) => lastShown(a) - lastShown(b));
    if (!others.length || (current && shownFor < SHORTEST_SHOT)) return this.group;

    const unseen = others.filter(({ group }) => !this.#shownAt.has(group)).length;
    const mustMoveOn = unseen > 0 && left < (unseen + 2) * (SHORTEST_SHOT + 1);
    const best = others.reduce((a, b) => (b.interest > a.interest ? b : a));
    const isBetter = best.interest > Math.max(1, current?.interest ?? 0);
    // Races end before their time limit, so shots are short until every group has had one.
    const usual = unseen
      ? Math.max(SHORTEST_SHOT, Math.min(USUAL_SHOT, left / 3 / unseen))
      : USUAL_SHOT;
    const isSpent = !current || shownFor >= (current.interest > 1 ? 2 * usual : usual);
    if (!(mustMoveOn || isBetter || isSpent)) return this.group;
    this.#owesATurn = isBetter && !mustMoveOn && !(this.#owesATurn && unseen);
    return this.cutTo((this.#owesATurn ? best : others[0]).group, now);
  }

  cutTo(group, now) {
    if (group !== this.group) [this.group, this.#cutAt] = [group, now];
    this.#shownAt.set(group, now);
    return group;
  }
}
