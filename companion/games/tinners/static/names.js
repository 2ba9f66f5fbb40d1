// The map's names stay readable however small the map is drawn: they grow in its own units, and
// are cut short to fit their areas.

const LEAST_PX = 11;
const USUAL_SIZE = 14.5;
const ROOM = 94; // across an area, in the map's units
const MOST_SQUEEZE = 1.2;

/** @type {WeakMap<Element, string>} The name and size that each text was last fitted for. */
const fitted = new WeakMap();
const resizes = new ResizeObserver((entries) => {
  for (const { target } of entries) fitNames(/** @type {SVGSVGElement} */ (target));
});

/** Properties for a map, which fill in each of its `text[data-name]`. */
export const readableNames = {
  /** @param {SVGSVGElement} map */
  onmount: (map) => resizes.observe(map),
  onupdate: fitNames,
  /** @param {SVGSVGElement} map */
  onunmount: (map) => resizes.unobserve(map),
};

/** @param {SVGSVGElement} map */
function fitNames(map) {
  const scale = map.getScreenCTM()?.a;
  if (!scale || !map.clientWidth) return;
  const size = Math.max(USUAL_SIZE, LEAST_PX / scale);
  for (const text of map.querySelectorAll("text")) {
    const { name } = text.dataset;
    if (name === undefined || fitted.get(text) === `${size} ${name}`) continue;
    fitted.set(text, `${size} ${name}`);
    text.style.fontSize = `${size}px`;
    fit(text, name);
  }
}

/** @type {(text: SVGTextElement, name: string) => void} */
function fit(text, name) {
  const letters = [...name];
  text.removeAttribute("textLength");
  text.textContent = name;
  while (letters.length > 1 && text.getComputedTextLength() > ROOM * MOST_SQUEEZE) {
    letters.pop();
    text.textContent = `${letters.join("").trimEnd()}.`;
  }
  if (text.getComputedTextLength() > ROOM) text.setAttribute("textLength", String(ROOM));
}
