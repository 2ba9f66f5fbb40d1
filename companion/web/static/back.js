// The phone's Back button closes the top sheet. An open sheet adds one spare entry to the history
// for Back to use up. It stays when the sheet closes, since going back would race with a link.

/** @type {string | null} The address, while the spare entry is the current one. */
let spareAt = history.state?.spare ? location.href : null;

const topSheet = () => [...document.querySelectorAll("dialog[open]")].pop();

/** Call it after each drawing. */
export function catchBack() {
  if (!topSheet() || history.state?.spare) return;
  history.pushState({ spare: true }, "");
  spareAt = location.href;
}

addEventListener("popstate", () => {
  const usedUp = spareAt === location.href && !history.state?.spare;
  spareAt = history.state?.spare ? location.href : null;
  if (!usedUp) return;
  const sheet = topSheet();
  if (sheet) sheet.dispatchEvent(new Event("close"));
  else history.back();
});
