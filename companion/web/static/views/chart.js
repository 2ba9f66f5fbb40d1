// Everyone's score through a game. Each line has its own dashes and ends in its player's initial.

import { chip, fold, h, initial } from "../ui.js";
import { msg } from "../words.js";

const [RIGHT, TOP, BOTTOM] = [290, 14, 170];
const DIGIT_WIDTH = 7;
const DASHES = ["none", "8 5", "1 6", "12 5 1 5", "4 5", "16 6"];
const LABEL_GAP = 17;

/** A round step that parts the span into five at most. */
function gridStep(span) {
  const power = 10 ** Math.floor(Math.log10(Math.max(1, span / 5)));
  return [1, 2, 5, 10].map((times) => times * power).find((step) => span / step <= 5);
}

/** Heights near those wanted, moved apart so that equal scores both show. */
function apart(wanted) {
  const order = wanted.map((_, seat) => seat).sort((a, b) => wanted[a] - wanted[b]);
  const heights = [];
  const gap = Math.min(LABEL_GAP, (BOTTOM - TOP) / (order.length - 1));
  order.forEach((seat, n) => {
    const below = n ? heights[order[n - 1]] + gap : TOP;
    const lowest = BOTTOM - (order.length - 1 - n) * gap;
    heights[seat] = Math.min(lowest, Math.max(below, wanted[seat]));
  });
  return heights;
}

export function courseChart({ course, game: { players }, score_name }) {
  const all = course.flatMap((point) => point.scores);
  const [least, most] = [Math.min(0, ...all), Math.max(1, ...all)];
  const step = gridStep(most - least);
  const [low, high] = [Math.floor(least / step) * step, Math.ceil(most / step) * step];
  const left = 13 + DIGIT_WIDTH * Math.max(3, String(low).length, String(high).length);
  const x = (n) => left + ((RIGHT - left) * n) / (course.length - 1);
  const y = (score) => BOTTOM - ((BOTTOM - TOP) * (score - low)) / (high - low);
  const levels = Array.from({ length: (high - low) / step + 1 }, (_, n) => low + n * step);
  const ends = apart(course.at(-1).scores.map(y));
  const line = ({ name }, seat) =>
    h(
      "g",
      { class: `seat-${seat}` },
      h("polyline", {
        points: course.map(({ scores }, n) => `${x(n)},${y(scores[seat])}`).join(" "),
        "stroke-dasharray": DASHES[seat % DASHES.length],
      }),
      h("circle", { cx: RIGHT + 16, cy: ends[seat], r: 8 }),
      h("text.initial", { x: RIGHT + 16, y: ends[seat] }, initial(name)),
    );
  const key = ({ name }, seat) =>
    h(
      "li.row",
      chip(name, seat),
      h(
        "svg.course.dashes",
        { class: `seat-${seat}`, viewBox: "0 0 40 6", "aria-hidden": true },
        h("polyline", { points: "2,3 38,3", "stroke-dasharray": DASHES[seat % DASHES.length] }),
      ),
    );
  const inWords = ({ stage, scores }) =>
    h(
      "li",
      h("b", stage),
      ": ",
      players.map(({ name }, seat) => [seat > 0 && ", ", h("bdi", name), ` ${scores[seat]}`]),
    );
  return h(
    "section.card.stack",
    h("h2", msg("How it went")),
    h(
      "svg.course",
      {
        viewBox: "0 0 320 192",
        role: "img",
        "aria-label": msg("A chart of everyone's {score}", { score: score_name }),
      },
      levels.map((level) => [
        h("line", { x1: left, x2: RIGHT, y1: y(level), y2: y(level) }),
        h("text.level", { x: left - 6, y: y(level) }, level),
      ]),
      h("text", { x: left, y: BOTTOM + 14 }, course[0].stage),
      h("text.level", { x: RIGHT, y: BOTTOM + 14 }, course.at(-1).stage),
      players.map(line),
    ),
    h("ul.row.course-key", players.map(key)),
    fold(msg("In figures"), h("ol.list", course.map(inWords))),
  );
}
