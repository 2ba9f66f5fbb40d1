// What a phone keeps during a turn: its arrow, the armed action, and GOs that are on their way.

import { live } from "../../store.js";
import { listen } from "../../stream.js";
import { redraw } from "../../ui.js";
import { DIRECTIONS } from "../../race.js";
import { beside, limits, place } from "./spaces.js";

const isSetback = (game) => game.verdict === "lost" || game.verdict === "trap";

const awaitingFrame = [];
listen("frame", () => awaitingFrame.splice(0).forEach((resolve) => resolve()));

async function stateAfter(seq) {
  while (live.state.seq === seq) await new Promise((resolve) => awaitingFrame.push(resolve));
  return live.state;
}

/** As on the box, the arrow first points from the start towards the middle. */
function inwards(start, size) {
  const fromMiddle = (direction) => {
    const there = beside(start, direction, size);
    return there ? Math.hypot(...place(there).map((n) => n - (size - 1) / 2)) : size;
  };
  return DIRECTIONS.reduce((best, next) => (fromMiddle(next) < fromMiddle(best) ? next : best));
}

export class Racer {
  aim = null; // on the board
  armed = null;
  guarded = false;
  seen = {};
  steps = [];

  /** Call with each state. */
  follow(game, player) {
    const was = this.seen;
    const turn = `${game.round} ${game.players.indexOf(player)}`;
    this.seen = { turn, racing: game.racing, step: `${game.steps} ${game.verdict}` };
    if (turn !== was.turn) {
      this.aim = game.start && player ? inwards(game.start, player.size) : null;
      this.armed = null;
    }
    if (was.racing && (!game.racing || (isSetback(game) && this.seen.step !== was.step)))
      this.guard();
  }

  /** A tap just after a setback or a turn's end was meant for before it. */
  guard() {
    this.guarded = true;
    clearTimeout(this.guarding);
    this.guarding = setTimeout(() => {
      this.guarded = false;
      redraw();
    }, limits().guard_ms);
  }

  /** GOs may come faster than their verdicts. Those behind a setback are dropped. */
  async go(page, direction) {
    const { active, round } = page.game;
    const step = { type: "step", direction, action: this.armed, player: active };
    this.armed = null;
    // A person's verdicts land between the steps, and GO never waits for them.
    if (page.game.judge === "human") return page.send({ ...step, round }, { anyway: true });
    if (this.steps.push(step) > 1) return null;
    while (this.steps.length) {
      const [{ seq }, [next]] = [live.state, this.steps];
      const counted = await page.send(next);
      const game = counted && (await stateAfter(seq)).game;
      if (!counted && live.state.seq === seq) this.armed ??= next.action; // off the board
      this.steps = game?.verdict === "ok" ? this.steps.slice(1) : [];
    }
    return null;
  }
}
