// A page without the app, which tells a slow machine from a slow release.

const [ROWS, COLUMNS] = [20, 10];

/** Runs in the page. It answers the slider as the app does, so that the same code times both. */
function rewriteCellsOnInput() {
  const slider = /** @type {HTMLInputElement} */ (document.querySelector("input"));
  const texts = [...document.querySelectorAll("td")].map((cell) => /** @type {Text} */ (cell.firstChild));
  slider.addEventListener("input", () => {
    texts.forEach((text, index) => (text.data = String(slider.valueAsNumber + index)));
    slider.setAttribute("aria-valuetext", `step ${slider.value} of ${slider.max}`);
  });
}

/**
 * Opens a plain table, in which a seek rewrites the number in every cell.
 * @param {import("@playwright/test").Page} beside
 */
export async function openYardstick(beside) {
  const browser = /** @type {import("@playwright/test").Browser} */ (beside.context().browser());
  const page = await browser.newPage({ viewport: beside.viewportSize() });
  const rows = `<tr>${"<td>0".repeat(COLUMNS)}`.repeat(ROWS);
  await page.setContent(`<p class="transport"><input type="range" max="9999" value="0"><table>${rows}</table>`);
  await page.evaluate(rewriteCellsOnInput);
  return page;
}
