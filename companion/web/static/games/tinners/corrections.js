// Putting any number right, with a reason for the log.

import {
  button,
  capital,
  chip,
  field,
  h,
  icon,
  iconButton,
  segmented,
  sheet,
  stepper,
  textField,
  toggle,
} from "../../ui.js";
import { boardInPlay, boardList } from "./board.js";
import { numberField, playerChoice } from "./controls.js";
import { CUBES, ORES, PIECES, playerCalled, pounds, range } from "./pieces.js";
import { TIME_POINTS } from "./tracks.js";

// Each form gives [its fields, its command]. `about` says whose numbers they are, and `edits`
// holds only what has been changed, so the rest follows the game.
const FORMS = {
  player: { title: "Money, time or ore", fill: playerForm, refereed: true },
  cubes: { title: "An area's cubes", fill: cubesForm, refereed: true },
  pieces: { title: "An area's pieces", fill: piecesForm, refereed: true },
  prices: { title: "Prices", fill: pricesForm },
  investment: { title: "An investment", fill: investmentForm },
  developments: { title: "Developments left", fill: developmentsForm, refereed: true },
  order: { title: "Order of play", fill: orderForm, refereed: true },
  board: { title: "Board and dice" },
};

export function openCorrection({ ui }, form = null, about = {}) {
  ui.area = null;
  ui.correction = { form, about, edits: {}, reason: "" };
}

export function correctButton(page) {
  return page.joined && button([icon("edit"), "Correct something"], () => openCorrection(page));
}

export function correctionSheet(page) {
  const { game, ui } = page;
  const { correction } = ui;
  if (!correction) return null;
  const onclose = () => (ui.correction = null);
  const form = FORMS[correction.form];
  if (!form) {
    const choices = Object.entries(FORMS)
      .filter(([, { refereed }]) => !refereed || game.mode === "referee")
      .map(([name, { title }]) => button(title, () => openCorrection(page, name)));
    return sheet({ title: "Correct what?", key: "corrections", onclose }, h("div.grid", choices));
  }
  const frame = { title: form.title, key: correction.form, onclose };
  if (!form.fill) return sheet(frame, boardList(correction, boardInPlay(page)));
  const [fields, command] = form.fill(game, correction);
  const given = Object.values(correction.edits);
  const ready = !correction.saving && given.length > 0 && !given.some(Number.isNaN);
  const save = async () => {
    if (!ready) return;
    correction.saving = true; // amounts are added, so a second tap would add them twice
    if (await page.send({ ...command, reason: correction.reason })) onclose();
    correction.saving = false;
  };
  return sheet(
    frame,
    h(
      "form.stack",
      { onsubmit: save },
      fields,
      textField({
        label: "Why?",
        hint: "For the log. You can leave it out.",
        value: correction.reason,
        onchange: (to) => (correction.reason = to),
        maxlength: 120,
      }),
      button("Save the correction", null, { type: "submit", class: "primary", disabled: !ready }),
    ),
  );
}

/** Choosing somebody or something else drops the edits made so far. */
function subject(correction, name, value) {
  return {
    value,
    onchange(to) {
      correction.about[name] = to;
      correction.edits = {};
    },
  };
}

const edit = (edits, now, name) => ({
  value: edits[name] ?? now[name],
  onchange: (to) => (edits[name] = to),
});
const count = (label, props) => field(label, stepper({ label, ...props }));
const oneOf = (label, choices, props) => field(label, segmented({ label, choices, ...props }));
const names = (game) => game.players.map(({ name }) => name);
const changes = (edits, now) =>
  Object.fromEntries(Object.entries(edits).map(([name, to]) => [name, to - now[name]]));

function whose(game, correction) {
  const { name } = playerCalled(game, correction.about.player ?? game.active) ?? game.players[0];
  correction.about.player = name; // the form stays theirs when the go moves on
  return [name, playerChoice("Player", names(game), subject(correction, "player", name))];
}

function where(game, correction) {
  const { value, onchange } = subject(
    correction,
    "area",
    correction.about.area ?? Object.keys(game.areas)[0],
  );
  const options = Object.entries(game.areas).map(([id, { name }]) =>
    h("option", { value: id }, name),
  );
  const select = h("select", { value, onchange: (event) => onchange(event.target.value) }, options);
  return [value, h("label.text-field", h("span.caption", "Area"), select)];
}

function playerForm(game, correction) {
  const { edits } = correction;
  const [player, choice] = whose(game, correction);
  const now = playerCalled(game, player);
  const held = (ore) => count(`${capital(ore)} held`, { max: 99, ...edit(edits, now, ore) });
  return [
    [
      choice,
      field(
        "Money, in £",
        numberField({ label: "Money", max: 9999, ...edit(edits, now, "money") }),
      ),
      count("Time spent", { max: TIME_POINTS, ...edit(edits, now, "time") }),
      game.phase === "actions" && ORES.map(held),
    ],
    { type: "adjust", player, ...changes(edits, now) },
  ];
}

function cubesForm(game, correction) {
  const { edits } = correction;
  const [area, choice] = where(game, correction);
  const now = game.areas[area];
  return [
    [choice, CUBES.map((kind) => count(capital(kind), { max: 99, ...edit(edits, now, kind) }))],
    { type: "adjust", area, ...changes(edits, now) },
  ];
}

function piecesForm(game, correction) {
  const { edits } = correction;
  const [area, choice] = where(game, correction);
  const now = { ...game.areas[area], owner: game.areas[area].owner ?? "" };
  const adits = edits.adits ?? now.adits;
  const adit = (end) =>
    toggle({
      label: `Adit to ${game.areas[end].name}`,
      value: adits.includes(end),
      onchange: (on) => (edits.adits = on ? [...adits, end] : adits.filter((id) => id !== end)),
    });
  return [
    [
      choice,
      h("span.caption", "Whose mine?"),
      playerChoice("Whose mine", ["", ...names(game)], edit(edits, now, "owner")),
      PIECES.map((piece) => toggle({ label: capital(piece), ...edit(edits, now, piece) })),
      [...new Set([...now.neighbours, ...now.adits])].map(adit),
      h("small", "This moves only the pieces. Cubes, money and time stay as they are."),
    ],
    { type: "set_pieces", area, ...edits },
  ];
}

function pricesForm(game, { edits }) {
  const price = (ore) => {
    const now = game.unpriced.includes(ore) ? {} : game.prices;
    const steps = game.price_steps[ore].map((step) => [step, pounds(step)]);
    return oneOf(capital(ore), steps, edit(edits, now, ore));
  };
  return [ORES.map(price), { type: "set_prices", ...edits }];
}

function investmentForm(game, correction) {
  const { about, edits } = correction;
  const [player, choice] = whose(game, correction);
  const turn = Math.min(about.turn ?? game.turn, game.turn);
  const row = game.investments[turn - 1];
  const own = ({ cubes }) => cubes.filter((name) => name === player).length;
  const box = row.find(({ amount }) => amount === about.amount) ?? row.find(own) ?? row[0];
  const amounts = row.map((each) => [each.amount, `£${each.amount}${" ▪".repeat(own(each))}`]);
  return [
    [
      choice,
      oneOf("Turn", range(1, game.turn), subject(correction, "turn", turn)),
      h("div.amounts", oneOf("Box", amounts, subject(correction, "amount", box.amount))),
      oneOf("Their cubes in it", [0, 1, 2], edit(edits, { cubes: own(box) }, "cubes")),
    ],
    { type: "set_investment", player, turn, amount: box.amount, ...edits },
  ];
}

function developmentsForm({ developments: now }, { edits }) {
  const pumps = edits.pumps ?? now.pumps;
  const stacks = (size) => {
    const others = pumps.filter((other) => other !== size);
    return count(`Pump stacks of ${size}`, {
      value: pumps.length - others.length,
      max: 9 - others.length,
      onchange: (to) => (edits.pumps = [...others, ...Array(to).fill(size)].sort()),
    });
  };
  const left = (pieces) => count(capital(pieces), { max: 9, ...edit(edits, now, pieces) });
  return [
    [
      ["miners", "ports", "adits", "trains"].map(left),
      range(1, Math.max(3, ...now.pumps)).map(stacks),
    ],
    { type: "set_developments", ...edits },
  ];
}

function orderForm(game, { edits }) {
  const order = edits.order ?? game.order;
  const row = (name, place) => {
    const earlier = () => (edits.order = [...order]).splice(place - 1, 2, name, order[place - 1]);
    const up = iconButton("up", `Move ${name} earlier`, earlier, { disabled: place === 0 });
    return h("li.spread", { key: name }, h("span.grow", chip(name)), up);
  };
  return [h("ol.list", order.map(row)), { type: "set_order", order }];
}
