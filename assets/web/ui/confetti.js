// A cheer and falling paper, for a winner.
import { PLAYER_COLOURS } from "../net/constants.js";
import { el, styled } from "./dom.js";
import { css } from "../render/figures.js";
import { playSound } from "../render/sound.js";

const PIECES = 60;
const SHOWN_MS = 5000;

/** So that it does not fall into the next round. */
export const sweepUp = () =>
  document.querySelectorAll(".confetti").forEach((paper) => paper.remove());

export function celebrate() {
  const piece = (_, n) =>
    styled(el("i"), {
      paper: css(PLAYER_COLOURS[n % PLAYER_COLOURS.length]),
      across: Math.random(),
      pace: Math.random(),
      wait: Math.random(),
    });
  const paper = document.body.appendChild(
    el("div.confetti", Array.from({ length: PIECES }, piece)),
  );
  setTimeout(() => paper.remove(), SHOWN_MS);
  playSound("cheer");
}
