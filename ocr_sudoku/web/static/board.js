// A puzzle's board, with its rows and columns numbered. Its look is in board.css.

import { create } from "./dom.js";
import { Layout } from "./layout.js";
import { capitalise, valueName } from "./phrases.js";

const STEPS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  Home: [0, -Infinity],
  End: [0, Infinity],
};
const SPOKEN_MARKS = {
  conflict: "repeats",
  doubtful: "doubtful",
  entry: "an entry",
  fixed: "set by you",
  mistake: "wrong",
  asked: "in question",
  hinted: "the hint's cell",
  pattern: "part of the hint",
};

export class Board {
  #grid = create("div", { role: "grid", "aria-label": "The board as it was read" });
  #element;
  #onSelect;
  #cells = [];
  #layout;
  #selected;

  constructor(element, onSelect) {
    [this.#element, this.#onSelect] = [element, onSelect];
    element.classList.add("board");
  }

  // `marks` lists cells by the class that they get. `answers` and `struck` map a cell to a digit
  // that belongs in it, and to those that are ruled out.
  show(puzzle, { selected, marks = {}, answers = puzzle.solution ?? [], struck = [] } = {}) {
    const layout = new Layout(puzzle);
    if (String(layout.regions) !== String(this.#layout?.regions)) this.#build(layout);
    const moved = selected !== this.#selected;
    [this.#layout, this.#selected] = [layout, selected];

    const marked = {
      conflict: layout.indexes(puzzle.conflicts.flatMap(({ cells }) => cells)),
      doubtful: layout.indexes(puzzle.uncertain_cells),
      entry: layout.cells.filter((cell) => puzzle.cells[cell].given === false),
      fixed: layout.cells.filter((cell) => puzzle.cells[cell].fixed),
      mistake: layout.indexes(puzzle.mistakes),
      ...marks,
    };
    for (const cell of layout.cells) {
      const names = Object.keys(marked).filter((name) => marked[name].includes(cell));
      this.#showCell(cell, puzzle.board[cell], names, answers[cell], struck[cell]);
    }
    if (moved && this.#grid.contains(document.activeElement)) this.focus();
  }

  focus() {
    this.#cells[this.#selected]?.focus({ preventScroll: true });
  }

  scrollTo(cell) {
    this.#cells[cell].scrollIntoView({ block: "nearest" });
  }

  // Where a key moves the selection, if it is one that does.
  step(key) {
    if (!(key in STEPS)) return undefined;
    const [layout, from, [down, right]] = [this.#layout, this.#selected ?? 0, STEPS[key]];
    return layout.at(layout.row(from) + down, layout.column(from) + right);
  }

  #build(layout) {
    const { size, regions } = layout;
    const lines = layout.cells.slice(0, size);
    this.#cells = layout.cells.map((cell) => {
      const element = create("div", { role: "gridcell" });
      const differs = (down, right) =>
        regions[layout.at(layout.row(cell) + down, layout.column(cell) + right)] !== regions[cell];
      element.toggleAttribute("data-wall-above", differs(-1, 0));
      element.toggleAttribute("data-wall-left", differs(0, -1));
      element.addEventListener("click", () => this.#onSelect?.(cell));
      return element;
    });
    const row = (line) =>
      create("div", { role: "row" }, ...this.#cells.slice(line * size, (line + 1) * size));
    const numbers = (kind) =>
      create(
        "div",
        { class: kind, "aria-hidden": true },
        ...lines.map((line) => create("span", {}, line + 1)),
      );
    this.#grid.replaceChildren(...lines.map(row));
    this.#element.style.setProperty("--size", size);
    this.#element.replaceChildren(numbers("column-numbers"), numbers("row-numbers"), this.#grid);
  }

  #showCell(cell, value, marks, answer, struck) {
    const element = this.#cells[cell];
    const spoken = [
      capitalise(this.#layout.place(cell)),
      valueName(value),
      ...marks.map((mark) => SPOKEN_MARKS[mark]),
    ];
    element.className = ["cell", ...marks].join(" ");
    element.textContent = value === "." ? "" : value;
    if (answer && answer !== value) {
      element.append(create("span", { class: value === "." ? "answer" : "answer beside" }, answer));
      spoken.push(`solution ${answer}`);
    } else if (struck) {
      element.append(create("s", {}, struck.join("")));
      spoken.push(`not ${struck.join(" or ")}`);
    }
    element.tabIndex = cell === (this.#selected ?? 0) ? 0 : -1;
    element.setAttribute("aria-selected", cell === this.#selected);
    element.setAttribute("aria-label", spoken.filter(Boolean).join(", "));
  }
}
