// One cell of the picture, enlarged.

import { create } from "./dom.js";
import { capitalise } from "./phrases.js";

// `crops` is the URL of a sheet of all the cells' crops. It is moved behind a window to show one.
export function enlarge(crops, layout, cell) {
  const label = `${capitalise(layout.place(cell))} in the picture`;
  const crop = create("div", { class: "crop", role: "img", "aria-label": label });
  const offset = (line) => `${(100 * (line - 1)) / (layout.size - 1)}%`;
  Object.assign(crop.style, {
    backgroundImage: `url("${crops}")`,
    backgroundSize: `${100 * layout.size}%`,
    backgroundPosition: `${offset(layout.column(cell))} ${offset(layout.row(cell))}`,
  });
  return crop;
}
