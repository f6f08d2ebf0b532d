// Ways to read the timeline, and to measure the labels of any diagram.

/** @typedef {import("@playwright/test").Page} Page */
/** @typedef {import("@playwright/test").Locator} Locator */

/**
 * The words of every label in `scope`, in the order drawn.
 * @param {Page | Locator} scope
 */
export function labels(scope) {
  return scope.locator("svg text").allTextContents();
}

/**
 * Measures the labels that the browser has drawn in `frame`, and names each overlap and each label
 * that the frame or its SVG element cuts. A packet that is leaving the network is not a label.
 * @param {Locator} frame
 */
export function measureLabels(frame) {
  return frame.evaluate((element) => {
    // Fonts' boxes have some air around their letters.
    const slack = 0.5;
    const texts = [...element.querySelectorAll("text")].filter((it) => !it.closest(".departing"));
    const found = texts.map((text) => ({ text, box: text.getBoundingClientRect() }));
    const faults = [];
    for (const [index, { text, box }] of found.entries()) {
      let outermost = /** @type {SVGElement} */ (text);
      while (outermost.ownerSVGElement) outermost = outermost.ownerSVGElement;
      const isCut = [element, outermost].some((around) => {
        const { left, top, right, bottom } = around.getBoundingClientRect();
        return Math.max(left - box.left, top - box.top, box.right - right, box.bottom - bottom) > slack;
      });
      if (isCut || box.width === 0) faults.push(`“${text.textContent}” is clipped`);
      for (const other of found.slice(0, index)) {
        const across = Math.min(box.right, other.box.right) - Math.max(box.left, other.box.left);
        const down = Math.min(box.bottom, other.box.bottom) - Math.max(box.top, other.box.top);
        if (Math.min(across, down) > slack) {
          faults.push(`“${text.textContent}” overlaps “${other.text.textContent}”`);
        }
      }
    }
    return { count: found.length, faults };
  });
}
