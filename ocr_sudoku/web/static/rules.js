// The controls that correct a variant's layout. Their look is in rules.css.

import { button, create, refill } from "./dom.js";
import { Layout, SIDES } from "./layout.js";
import { capitalise, listCells } from "./phrases.js";

const MAX_SUM = 45;

export class RulesPanel {
  #element;
  #onFix;
  #layout;
  #shown;

  // `onFix` takes the name and value of a fix, as `--fix` does.
  constructor(element, onFix) {
    [this.#element, this.#onFix] = [element, onFix];
    element.classList.add("rules");
  }

  // Its doubts come first, and then the borders and the sum of the selected cell, if there is one.
  show(puzzle, selected) {
    const shown = JSON.stringify([puzzle.layout, puzzle.layout_doubts, selected]);
    if (shown === this.#shown) return;
    [this.#layout, this.#shown] = [new Layout(puzzle), shown];
    const doubts = puzzle.layout_doubts ?? [];
    refill(
      this.#element,
      ...doubts.map((doubt) => this.#ask(doubt)),
      ...(selected === undefined ? [] : this.#aboutCell(selected, doubts)),
      ...(puzzle.layout ? [this.#aboutGrid()] : []),
    );
  }

  #ask({ kind, cells, alternatives = [] }) {
    const answer = (label, name, value) => button(label, () => this.#onFix(name, value));
    const question = (words, ...answers) => line(words, answers, "doubt");
    if (kind === "diagonals") {
      const answers = ["yes", "no"].map((value) => answer(capitalise(value), kind, value));
      return question("Are the diagonals marked?", ...answers);
    }
    if (kind === "box") return question("Which way do the boxes lie?", ...this.#boxes());
    if (kind === "sum") {
      const name = `sum:${cells[0]}`;
      const read = this.#layout.cageOf[this.#layout.index(cells[0])]?.sum;
      const sums = [read, ...alternatives].filter(Boolean).map(String);
      return question(
        `What is the sum at ${listCells(cells)}?`,
        ...sums.map((sum) => answer(sum, name, sum)),
        answer("None", name, "."),
        this.#sumField(name, "Another sum"),
      );
    }
    const owner = kind.replace("_border", "");
    const name = borderName(owner, cells);
    return question(
      `Does a ${owner}’s border run between ${listCells(cells)}?`,
      answer("Yes", name, "border"),
      answer("No", name, "open"),
    );
  }

  #aboutCell(cell, doubts) {
    const layout = this.#layout;
    const borders = (owner) => {
      const toggles = this.#borders(owner, cell, doubts);
      return line(`${capitalise(owner)} borders of ${layout.place(cell)}`, toggles);
    };
    const lines = layout.isJigsaw ? [borders("region")] : [];
    if (!layout.cages.length) return lines;
    const cage = layout.cageOf[cell];
    const field = this.#sumField(`sum:${layout.name(cage?.cells[0] ?? cell)}`, "Sum", cage?.sum);
    return [...lines, borders("cage"), line("The sum of its cage", [field])];
  }

  #borders(owner, cell, doubts) {
    const layout = this.#layout;
    const groups = owner === "cage" ? layout.cageOf : layout.regions;
    return Object.keys(SIDES).flatMap((side) => {
      const other = layout.beside(cell, side);
      if (other === undefined) return [];
      const name = borderName(owner, [layout.name(cell), layout.name(other)]);
      // One that was drawn by hand and divides nothing yet comes back as a certain doubt.
      const isDrawn = doubts.some(
        ({ kind, cells, chance }) =>
          chance === 1 && kind === `${owner}_border` && borderName(owner, cells) === name,
      );
      const isBorder = isDrawn || !groups[cell] || groups[cell] !== groups[other];
      return this.#toggle(capitalise(side), isBorder, name, isBorder ? "open" : "border");
    });
  }

  #aboutGrid() {
    const { diagonals, size, isJigsaw } = this.#layout;
    const toggle = this.#toggle("Diagonals", diagonals, "diagonals", diagonals ? "no" : "yes");
    return line("The whole grid", [toggle, ...(size === 6 && !isJigsaw ? this.#boxes() : [])]);
  }

  #boxes() {
    const shape = this.#layout.box.join("x");
    return [
      this.#toggle("Wide boxes", shape === "2x3", "box", "2x3"),
      this.#toggle("Tall boxes", shape === "3x2", "box", "3x2"),
    ];
  }

  #toggle(label, isOn, name, value) {
    return button(label, () => this.#onFix(name, value), { "aria-pressed": isOn });
  }

  #sumField(name, label, sum = "") {
    const limits = { type: "number", min: 1, max: MAX_SUM, inputmode: "numeric" };
    const field = create("input", { ...limits, value: sum, "aria-label": label });
    field.addEventListener("change", () => {
      if (field.reportValidity()) this.#onFix(name, String(field.valueAsNumber || "."));
    });
    return field;
  }
}

const borderName = (owner, cells) => `${owner}:${[...cells].sort().join("-")}`;

function line(words, controls, kind = "") {
  const attributes = { class: kind, role: "group", "aria-label": words };
  return create("div", attributes, create("p", {}, words), ...controls);
}
