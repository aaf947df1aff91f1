// The buttons that turn a file's pages and choose among a page's grids.

import { button, byId, create, setEnabled, setText } from "./dom.js";
import { describePuzzle } from "./words.js";

// `page` is the one last asked for, which may still be on its way.
export function showSwitcher(sheet, page, onChoose) {
  const count = sheet.preview.page_count;
  byId("pages").hidden = count < 2;
  byId("grids").hidden = sheet.grids.length < 2;
  byId("switcher").hidden = byId("pages").hidden && byId("grids").hidden;
  Object.assign(byId("page-number"), { value: page, max: count });
  setText("page-count", String(count));
  setEnabled("previous-page", page > 1);
  setEnabled("next-page", page < count);

  const hadFocus = byId("grids").contains(document.activeElement);
  const buttons = sheet.grids.map((grid, index) => {
    const { tone, sign, headline } = describePuzzle(grid.puzzle);
    const label = [
      create("span", { class: "sign" }, sign),
      create("span", { class: "word" }, "Grid"),
      String(index + 1),
    ];
    const attributes = {
      "data-tone": tone,
      "aria-pressed": grid === sheet.grid,
      "aria-label": `Grid ${index + 1}: ${headline}`,
    };
    return button(label, () => onChoose(grid), attributes);
  });
  byId("grids").replaceChildren(...buttons);
  if (hadFocus) buttons[sheet.grids.indexOf(sheet.grid)]?.focus();
}
