// The board as a plain list that a table can correct, and the faces of its dice.

import {
  button,
  capital,
  field,
  h,
  icon,
  listed,
  segmented,
  sheet,
  stepper,
  textField,
  toggle,
} from "../../ui.js";
import { map } from "./map.js";
import { CUBES, ORES, cube, cubeWords, range } from "./pieces.js";

const FACTS = {
  name: "name",
  coast: "coast",
  start: "set-up roll",
  tin: "tin",
  copper: "copper",
  neighbours: "borders",
};
const SIDES = 6;
const PIPS = range(0, 4);

export const doubts = (area) => listed(area.unconfirmed.map((fact) => FACTS[fact]));

/** The box's file, from which each new game takes its board. */
export function boardOnFile(page) {
  const { areas, faces } = page.library;
  return {
    areas: Object.fromEntries(areas.map((area) => [area.id, area])),
    faces,
    saveArea: page.joined && page.editLibrary,
    saveFaces: page.joined && ((given) => page.editLibrary({ faces: given })),
  };
}

/** The game's own copy. The box also keeps these corrections for later games. */
export function boardInPlay(page) {
  const printed = ([id, { name, x, y, coast, neighbours, unconfirmed, printed: cubes }]) => {
    const start = { start: Boolean(cubes), tin: 0, copper: 0, ...cubes };
    return [id, { name, x, y, coast, neighbours, unconfirmed, ...start }];
  };
  return {
    areas: Object.fromEntries(Object.entries(page.game.areas).map(printed)),
    faces: page.game.faces,
    saveArea: (change) => page.send({ type: "set_area", ...change }, { anyway: true }),
    saveFaces: (given) => page.send({ type: "set_faces", ...given }, { anyway: true }),
  };
}

/** `ui` keeps which area or dice are being changed. */
export function boardList(ui, board) {
  const { areas, faces } = board;
  const open = (id) => board.saveArea && (ui.printed = { id, facts: {}, checked: false });
  const enter = () => {
    const own = (die) => [die, [...(faces?.[die] ?? Array(SIDES).fill(null))]];
    ui.dice = Object.fromEntries(CUBES.map(own));
  };
  const row = ([id, area]) =>
    button(
      [
        h(
          "span.grow",
          h("bdi", area.name),
          h("small", summary(areas, area)),
          area.unconfirmed.length > 0 &&
            h("small.warn", icon("warning"), ` Unconfirmed: ${doubts(area)}`),
        ),
        board.saveArea && icon("edit"),
      ],
      () => open(id),
      { key: id, class: "line" },
    );
  return [
    h(
      "section.card.stack",
      h("h2.title", "Your dice"),
      faces
        ? CUBES.map((die) => h("p", cube(die), ` ${capital(die)}: ${faces[die].join(" ")}`))
        : h("p", "We do not know the dice's faces. Enter yours, and the box can roll for you."),
      board.saveFaces && button(faces ? "Change the faces" : "Enter the faces", enter),
    ),
    Object.keys(areas).length > 0 && [
      h("figure.sea", map(areas, { ontap: open })),
      h("div.areas", { role: "group", "aria-label": "Areas" }, Object.entries(areas).map(row)),
    ],
    ui.printed && areaForm(ui, board),
    ui.dice && diceForm(ui, board),
  ];
}

function summary(areas, area) {
  const start = area.start ? `starts with ${cubeWords(area, ORES) || "a roll"}` : "starts clear";
  const borders = listed(area.neighbours.map((id) => areas[id].name)) || "no area";
  return `${area.coast ? "Coast" : "Inland"}, ${start}. Borders ${borders}.`;
}

function areaForm(ui, { areas, saveArea }) {
  const { printed } = ui;
  const { id, facts } = printed;
  const area = { ...areas[id], ...facts };
  const fact = (name) => ({ value: area[name], onchange: (to) => (facts[name] = to) });
  const others = Object.keys(areas).filter((other) => other !== id);
  const flip = (other) => {
    const without = area.neighbours.filter((each) => each !== other);
    if (other !== id)
      facts.neighbours = area.neighbours.includes(other) ? without : [...without, other];
  };
  const border = (other) =>
    button(h("bdi", areas[other].name), () => flip(other), {
      class: "pill",
      "aria-pressed": area.neighbours.includes(other),
    });
  const cubes = (ore) => {
    const label = `Printed ${ore}`;
    return field(label, stepper({ label, max: 20, ...fact(ore) }));
  };
  // A fact that is sent counts as confirmed, even if it is unchanged.
  const sent = [...Object.keys(facts), ...(printed.checked ? area.unconfirmed : [])];
  const value = (name) => (ORES.includes(name) && !area.start ? 0 : area[name]);
  const ready = sent.length > 0 && area.name.trim() !== "";
  const onclose = () => (ui.printed = null);
  const save = async () => {
    const change = { area: id, ...Object.fromEntries(sent.map((name) => [name, value(name)])) };
    if (ready && (await saveArea(change))) onclose();
  };
  return sheet(
    { title: areas[id].name, key: "printed", onclose },
    h("figure.sea", map(areas, { marked: [id], lit: area.neighbours, ontap: flip })),
    h(
      "form.stack",
      { onsubmit: save },
      area.unconfirmed.length > 0 && [
        h("p.note.warn", icon("warning"), `Unconfirmed: ${doubts(area)}. ${area.note ?? ""}`),
        toggle({
          label: "Checked against our board",
          value: printed.checked,
          onchange: (to) => (printed.checked = to),
        }),
      ],
      textField({ label: "Name", maxlength: 40, ...fact("name") }),
      toggle({ label: "On the coast", ...fact("coast") }),
      toggle({ label: "Starts with cubes", ...fact("start") }),
      area.start && ORES.map(cubes),
      h("h3.eyebrow", "Borders"),
      h("div.row", { role: "group", "aria-label": "Borders" }, others.map(border)),
      h("div.dock", button("Save", null, { type: "submit", class: "primary", disabled: !ready })),
    ),
  );
}

function diceForm(ui, { saveFaces }) {
  const { dice } = ui;
  const onclose = () => (ui.dice = null);
  const one = (die) => {
    const faces = dice[die];
    const next = faces.indexOf(null);
    const shown = faces.map((pips) => h("b", { class: pips === null && "blank" }, pips));
    return h(
      "div.stack.faces",
      h(
        "div.spread",
        h("h3", cube(die), ` ${capital(die)}`),
        button("Clear", () => faces.fill(null), {
          class: "quiet pill",
          "aria-label": `Clear ${die}`,
        }),
      ),
      h("output.even", { "aria-label": `Faces of the ${die} die` }, shown),
      segmented({
        label: `Add a face to the ${die} die`,
        choices: PIPS.map((pips) => [pips, String(pips), { disabled: next < 0 }]),
        onchange: (pips) => (faces[next] = pips),
      }),
    );
  };
  return sheet(
    { title: "Your dice", key: "dice", onclose },
    h("p", "Turn each die over, and tap the pips on each of its six faces. A blank is 0."),
    CUBES.map(one),
    button("Save", async () => (await saveFaces(dice)) && onclose(), {
      class: "primary",
      disabled: CUBES.some((die) => dice[die].includes(null)),
    }),
  );
}
