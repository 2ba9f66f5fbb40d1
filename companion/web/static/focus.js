// Keeps the keyboard's place when a drawing moves or removes the element that has the focus.

// Focus never passes to a control unasked, since the next Space or Enter would press it.
const CONTROLS = "a, button, input, select, textarea, summary, dialog";

/**
 * What lies around an element, nearest first.
 * @param {Element} element
 */
function surroundings(element) {
  const found = [];
  for (let at = element; at.parentElement && at !== document.body; at = at.parentElement) {
    found.push({ parent: at.parentElement, before: at.previousElementSibling });
  }
  return found;
}

/** @param {Element | null} element */
function rest(element) {
  if (!(element instanceof HTMLElement) || element.matches(CONTROLS)) return false;
  if (!element.hasAttribute("tabindex")) {
    element.tabIndex = -1;
    element.addEventListener("blur", () => element.removeAttribute("tabindex"), { once: true });
  }
  element.focus({ preventScroll: true });
  return document.activeElement === element;
}

/** @param {() => void} draw */
export function keepFocus(draw) {
  const focused = document.activeElement;
  const had = focused instanceof HTMLElement && focused !== document.body;
  const around = had ? surroundings(focused) : [];
  draw();
  if (!had || document.activeElement !== document.body) return;
  focused.focus({ preventScroll: true }); // if it only moved
  if (document.activeElement === focused) return;
  for (const { parent, before } of around.filter(({ parent }) => parent.isConnected)) {
    const successor = before?.isConnected ? before.nextElementSibling : parent.firstElementChild;
    if (rest(successor) || rest(parent)) return;
  }
}
