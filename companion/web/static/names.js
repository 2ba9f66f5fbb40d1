// When two typed names count as one. It is the twin of `fold` in core/fields.py.

/** @param {string} name */
export function foldName(name) {
  return (
    name
      .replace(/[‘’‚‛ʼ′´`]/g, "'")
      .replace(/[“”„]/g, '"')
      .replace(/[‐‑‒–—]/g, "-")
      .trim()
      .replace(/\s+/g, " ")
      .normalize("NFKC")
      .toLowerCase()
      // Through capitals, ß becomes ss and ς becomes σ, as in Python. The dotless ı stays itself.
      .replace(/[^ı]/gu, (letter) => letter.toUpperCase().toLowerCase())
  );
}

/** @type {(a: string, b: string) => boolean} */
export const sameName = (a, b) => foldName(a) === foldName(b);
