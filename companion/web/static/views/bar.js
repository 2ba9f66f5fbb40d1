// The bar at the top of every view, and the menu behind it.

import { about, gameModule } from "../modules.js";
import { live, myName } from "../store.js";
import { button, h, icon, iconButton, openQuestion } from "../ui.js";
import { openSeats } from "./join.js";

export function topBar({ title, subtitle, tools, back = "#" }, routeName) {
  const backLabel = back === "#" ? "Back to the table" : "Back";
  return h(
    "header.bar",
    routeName !== "table" &&
      h("a.button.round.quiet", { href: back, "aria-label": backLabel }, icon("left")),
    h("div.grow", h("h1", { tabindex: -1 }, title), subtitle && h("small", subtitle)),
    tools,
    live.lobby && iconButton("menu", "Menu", openMenu, { class: "quiet" }),
  );
}

export function rulesButton(kind) {
  const open = () =>
    openQuestion(`${about(kind).title} in brief`, () => h("div.prose", gameModule(kind)?.rules()));
  return iconButton("book", "Rules", open, { class: "quiet" });
}

function openMenu() {
  openQuestion("Menu", (close) => {
    const link = (href, name, label) => h("a.button", { href, onclick: close }, icon(name), label);
    const seats = () => {
      close();
      openSeats();
    };
    const seated = live.you.joined && live.state.game?.players.length > 0;
    return h(
      "nav.tiles",
      { "aria-label": "Views" },
      link("#", "die", "The table"),
      link("#new", "plus", "New game"),
      seated && button([icon("person"), myName() ? "Change seat" : "Take a seat"], seats),
      link("#history", "trophy", "History"),
      link("#library", "cards", "Cards and boards"),
      link("#tv", "tv", "TV view"),
      link("#box", "box", "Virtual box"),
      live.table.camera && link("#camera", "camera", "Camera"),
      link("#settings", "sliders", "Settings"),
    );
  });
}
