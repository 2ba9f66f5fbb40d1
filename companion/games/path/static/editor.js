// The sheet in which a printed card is traced and saved to the library.

import { live } from "../../store.js";
import {
  button,
  capital,
  counted,
  h,
  icon,
  iconButton,
  sameName,
  segmented,
  sheet,
  textField,
} from "../../ui.js";
import { board } from "./board.js";
import { trapPicture } from "./pictures.js";
import { allSpaces, limits, sizes, STEPS, writeCard } from "./spaces.js";
import { Tracing } from "./tracing.js";

/**
 * A sheet closed by mistake keeps its tracing. Without `store`, it adds a card to the library and
 * tells `saved`. `traps` is for a card of the game on the table, whose board cannot change.
 * @param {any} ui
 * @param {{size: number, title?: string, marks?: object[], traps?: string[],
 *   saved?: (name: string) => unknown,
 *   store?: (card: {size: number, path: string}) => Promise<boolean>}} how
 */
export function openEditor(ui, { size, title = "Trace a card", marks = [], ...how }) {
  if (!ui.tracing?.marks.length || ui.tracedFor !== title)
    ui.tracing = Object.assign(new Tracing(size), { marks });
  ui.tracedFor = title;
  ui.editor = { title, ...how };
}

function freeName({ cards, faults = [] }) {
  const names = [...cards.map(({ name }) => name), ...faults.flatMap(({ card }) => card ?? [])];
  let number = names.length + 1;
  while (names.some((name) => sameName(name, `Card ${number}`))) number++;
  return `Card ${number}`;
}

export function editor(page) {
  const { ui } = page;
  const { tracing, editor } = ui;
  if (!editor || !(editor.traps || page.library)) return null;
  const { size, marks } = tracing;
  const traps = editor.traps ?? Object.keys(page.library.traps);
  const add = async (card) => {
    const name = tracing.name.trim() || freeName(page.library);
    if (!(await page.editLibrary({ add: { name, ...card } }))) return false;
    page.say(`Saved as ${name}.`);
    editor.saved?.(name);
    return true;
  };
  const save = async () => {
    if (marks.length < limits().min_spaces || editor.saving) return;
    editor.saving = true;
    if (await (editor.store ?? add)({ size, path: writeCard(marks) }))
      ui.editor = ui.tracing = null;
    editor.saving = false;
  };
  const startAgain = (to) => (ui.tracing = Object.assign(new Tracing(to), { name: tracing.name }));
  const trapButton = (trap) =>
    button([icon(trapPicture(trap)), capital(trap)], () => tracing.toggleTrap(trap), {
      "aria-pressed": tracing.chosen?.trap === trap,
      disabled: !tracing.chosen,
    });
  const erase = { disabled: !marks.length };
  return sheet(
    { title: editor.title, onclose: () => (ui.editor = null) },
    h(
      "div.spread",
      segmented({
        label: "Board",
        value: size,
        choices: sizes().filter(([own]) => !editor.traps || own === size),
        onchange: (to) => to !== size && startAgain(to),
      }),
      h(
        "div.row",
        iconButton("undo", "Back a space", () => tracing.back(), { ...erase, repeats: true }),
        iconButton("bin", "Start again", () => startAgain(size), erase),
      ),
    ),
    h("p.path-advice.soft.centre", { role: "status" }, advice(marks)),
    grid(tracing, traps),
    h(
      "div.path-tools",
      { role: "group", "aria-label": `Trap on ${tracing.cursor}` },
      traps.map(trapButton),
    ),
    h(
      "form.row.ends",
      { onsubmit: save },
      !editor.store &&
        textField({
          label: "Name",
          value: tracing.name,
          onchange: (to) => (tracing.name = to),
          placeholder: freeName(page.library),
          maxlength: live.lobby.limits.name,
        }),
      button("Save", null, {
        type: "submit",
        class: ["primary", editor.store && "grow"],
        disabled: marks.length < limits().min_spaces || editor.saving,
      }),
    ),
    h(
      "p.race-keys.soft.centre",
      { id: "path-editor-keys" },
      `Keys: Space sets the start, arrows draw, 1 to ${traps.length} mark a trap, Backspace erases.`,
    ),
  );
}

function advice(marks) {
  if (marks.length < limits().min_spaces) return "Drag from the start to the exit.";
  const traps = marks.filter((mark) => mark.trap).length;
  if (!traps) return "Now tap a space, then its trap.";
  return `${counted(marks.length, "space")}, ${counted(traps, "trap")}.`;
}

function grid(tracing, traps) {
  const { size, marks } = tracing;
  const point = ({ currentTarget, clientX, clientY }) => {
    const { left, top, width } = currentTarget.getBoundingClientRect();
    return [clientX - left, clientY - top].map((n) => (n * size) / width);
  };
  const onkeydown = (event) => {
    const direction = event.key.replace("Arrow", "").toLowerCase();
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (direction in STEPS) tracing.arrow(direction);
    else if (event.key === "Backspace") tracing.back();
    else if (traps[event.key - 1]) tracing.toggleTrap(traps[event.key - 1]);
    else return;
    event.preventDefault();
    event.currentTarget.querySelector(`button[data-space=${tracing.cursor}]`).focus();
  };
  const cell = (space) => {
    const mark = tracing.markOn(space);
    const step = marks.indexOf(mark);
    const part = step === 0 ? "start" : space === tracing.end ? "exit" : `step ${step}`;
    return h("button", {
      "data-space": space,
      "aria-label": [space, mark && part, mark?.trap].filter(Boolean).join(", "),
      class: mark && mark === tracing.chosen && "chosen",
      tabindex: space === tracing.cursor ? 0 : -1,
      repeats: true,
      means: space,
      onclick: () => tracing.touch(space),
    });
  };
  return h(
    "div.path-tracing",
    {
      role: "group",
      "aria-label": "The card",
      "aria-describedby": "path-editor-keys",
      style: { "--across": size },
      onkeydown,
      onpointerdown(event) {
        if (!event.isPrimary) return;
        event.currentTarget.setPointerCapture(event.pointerId);
        tracing.press(point(event));
      },
      onpointermove: (event) => event.isPrimary && tracing.drag(point(event)),
      onpointerup: () => tracing.lift(),
      onpointercancel: () => tracing.lift(),
    },
    board({ size, marks, whole: true }),
    allSpaces(size).map(cell),
  );
}
