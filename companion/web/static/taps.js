// Commands from this phone, in order. Each has an id, so it is safe to repeat until answered, and
// the seq that it was meant for, so that it is refused if somebody else got there first.

import { call, sleep } from "./api.js";
import { redraw } from "./dom.js";
import { say, unsay } from "./messages.js";
import { live, randomKey } from "./store.js";
import { awaitAnswer } from "./touch.js";

const PATIENCE_MS = 4000;
const RETRY_MS = 400;
const MOST_AWAITING_DISK = 2; // a browser opens only six connections to the box

const queue = []; // taps that have not landed; the first is on its way
const awaitingDisk = [];
let ownSeq = 0; // where this phone's last tap left the game, which may be ahead of the stream
let aimedAt = null; // the seq on screen as the finger came down, until this phone itself moves it

addEventListener("pointerdown", () => (aimedAt = live.state?.seq), true);
for (const type of ["click", "pointercancel", "keydown"]) {
  addEventListener(type, () => (aimedAt = null));
}

export const tapsWaiting = () => queue.length;

/** Resolves to whether the command counted. `anyway` is for one that suits any state. */
export function send(command, { anyway = false } = {}) {
  if (!live.you.joined) {
    say("To play, join with the code that the box shows.", { bad: true });
    return Promise.resolve(false);
  }
  unsay();
  const answer = new Promise((resolve) => {
    const seq = Math.max(aimedAt ?? live.state.seq, ownSeq);
    queue.push({ command, id: randomKey(), seq, anyway, resolve });
    if (queue.length === 1) deliver(queue[0]);
  });
  awaitAnswer(answer);
  return answer;
}

/** The stream shows a tap sooner than its answer does, which waits for the disk. */
export function noteFrame({ state, table }, first) {
  if (first) ownSeq = 0;
  if (queue.length && table.news?.id === queue[0].id) settle(queue[0], state.seq);
}

function settle(tap, seqAfter) {
  if (queue[0] !== tap) return;
  queue.shift();
  tap.landed = seqAfter != null;
  if (tap.landed) {
    ownSeq = seqAfter;
    awaitingDisk.push(tap);
    // The box saves in order, so the answer to a later tap speaks for this one too.
    if (awaitingDisk.length > MOST_AWAITING_DISK) awaitingDisk.shift().stop.abort();
  }
  if (queue.length) {
    queue[0].seq = Math.max(queue[0].seq, seqAfter ?? tap.seq);
    deliver(queue[0]);
  }
  tap.resolve(tap.landed);
  redraw();
}

async function deliver(tap) {
  const body = { ...tap.command, id: tap.id, ...(!tap.anyway && { seq: tap.seq }) };
  do {
    tap.stop = new AbortController();
    const options = { patienceMs: PATIENCE_MS, stop: tap.stop };
    const { ok, status, data, error } = await call("POST", "/api/commands", body, options);
    if (ok || status === 503) settle(tap, ok && tap.anyway ? data.seq : tap.seq + 1);
    else if (status) {
      say(tap.landed ? "The box stopped before it saved your last move." : error, { bad: true });
      settle(tap, null);
    }
    if (status && status !== 503) break;
    await sleep(RETRY_MS);
  } while (queue[0] === tap || awaitingDisk.includes(tap));
  if (awaitingDisk.includes(tap)) awaitingDisk.splice(awaitingDisk.indexOf(tap), 1);
}
