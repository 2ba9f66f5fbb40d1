// The choices before a game.

import { libraryTrouble } from "../../libraries.js";
import { capital, field, h, segmented, stepper, toggle } from "../../ui.js";
import { limits } from "./symbols.js";

const VARIANTS = {
  standard: ["One trail", "First to the trailhead wins."],
  two_trails: [
    "Two trails",
    "The trail forks after the first tile, and each player picks a branch.",
  ],
  dutchman: ["Dutchman's Gold", "From the trailhead to the mine, the last tile, and back."],
};

export function startOptions(last) {
  const { trail_lengths: lengths, default_branch: tiles } = limits();
  const { variant = "standard", trail = lengths[0], roll_off = false, odds = false } = last;
  return { variant, trail, roll_off, odds, branches: { left: tiles, right: tiles, ...last.branches } };
}

export function finishOptions({ options, players }) {
  const { trail, branches, first, ...rest } = options;
  return {
    ...rest,
    ...(rest.variant === "two_trails" ? { branches } : { trail }),
    first: players.includes(first) && !rest.roll_off ? first : players[0],
  };
}

export function setup(page, { options, players }) {
  const choose = (label, key, choices, value = options[key]) =>
    segmented({ label, value, choices, onchange: (to) => (options[key] = to) });
  const flag = (label, key, hint) =>
    toggle({ label, hint, value: options[key], onchange: (to) => (options[key] = to) });
  const variants = Object.entries(VARIANTS).map(([variant, [label]]) => [variant, label]);
  const names = players.map((name) => [name, h("bdi", name)]);
  const first = players.includes(options.first) ? options.first : players[0];
  return [
    libraryTrouble(page),
    h("div.th-variants", choose("Variant", "variant", variants)),
    h("small", VARIANTS[options.variant][1]),
    options.variant === "two_trails"
      ? branchLengths(options.branches)
      : field(
          "Map tiles",
          choose("Map tiles", "trail", page.limits.trail_lengths),
          "More for a longer game.",
        ),
    flag("Roll to see who starts", "roll_off", "The most markers goes first."),
    !options.roll_off &&
      players.length > 1 &&
      field("Who starts", choose("Who starts", "first", names, first)),
    flag("Show the odds", "odds", "Which dice to keep. You can switch it later."),
  ];
}

function branchLengths(branches) {
  const one = ([side, value]) => {
    const label = `${capital(side)} branch`;
    const onchange = (to) => (branches[side] = to);
    const control = stepper({ label, value, min: 1, max: limits().longest_branch, onchange });
    return field(label, control, "Map tiles");
  };
  const needed = 1 + branches.left + branches.right;
  return [
    Object.entries(branches).map(one),
    needed > limits().map_tiles &&
      h("p.note.warn", `That takes ${needed} map tiles, and one game has ${limits().map_tiles}.`),
  ];
}
