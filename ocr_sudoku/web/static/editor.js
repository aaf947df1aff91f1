// The board, the selected cell's crop and readings, and the keys that correct it.

import { announce, byId, create, setEnabled, setText } from "./dom.js";
import { cellIndex } from "./grid.js";
import { percent, place, valueName } from "./words.js";

const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1], Home: [0, -8], End: [0, 8] };
const EMPTYING_KEYS = ["0", ".", "Backspace", "Delete"];
const MAX_READINGS = 3; // more do not fit beside the crop on a phone
const SPOKEN_MARKS = {
  conflict: "repeats",
  doubtful: "doubtful",
  handwritten: "handwritten",
  fixed: "set by you",
  mistake: "differs from the solution",
};

export class Editor {
  #cells = [];
  #grid;
  #await;

  // `awaitChange` takes the promise of a change to the grid, and redraws the page after it.
  constructor(awaitChange) {
    this.#await = awaitChange;
    for (let row = 0; row < 9; row++) {
      const cells = Array.from({ length: 9 }, () => create("div", { role: "gridcell" }));
      byId("board").append(create("div", { role: "row" }, ...cells));
      this.#cells.push(...cells);
    }
    this.#cells.forEach((cell, index) => cell.addEventListener("click", () => this.#select(index)));
    for (const value of "123456789.") {
      byId("keypad").append(this.#key(value, value === "." ? "Empty" : value));
    }
    byId("undo").addEventListener("click", () => this.#undo());
    byId("next-doubt").addEventListener("click", () => this.#nextDoubt());
    document.addEventListener("keydown", (event) => this.#onKey(event));
  }

  show(grid) {
    this.#grid = grid;
    byId("editor").hidden = !grid;
    if (!grid) return;
    const hadFocus = ["board", "readings"].some((id) => byId(id).contains(document.activeElement));
    this.#cells.forEach((_, index) => this.#showCell(index));
    this.#showReadings();
    if (hadFocus) this.#cells[grid.selected].focus({ preventScroll: true });

    const doubts = grid.doubts.length;
    setText("next-doubt", doubts ? `Next doubtful cell (${doubts})` : "No doubtful cells");
    setEnabled("next-doubt", doubts > 0);
    setEnabled("undo", grid.canUndo);
  }

  #showCell(index) {
    const { puzzle, selected, doubts, repeats } = this.#grid;
    const { value, ink, fixed } = puzzle.cells[index];
    const answer = puzzle.solution?.[index];
    const marks = {
      conflict: repeats.includes(index),
      doubtful: doubts.includes(index),
      handwritten: ink === "handwritten" && !fixed,
      fixed,
      mistake: puzzle.mistakes?.map(cellIndex).includes(index),
      solved: answer && value === ".",
    };
    const names = Object.keys(marks).filter((name) => marks[name]);
    const spoken = [place(index), valueName(value), ...names.map((name) => SPOKEN_MARKS[name])];
    if (answer && answer !== value) spoken.push(`solution ${answer}`);

    const cell = this.#cells[index];
    cell.className = ["cell", ...names].join(" ");
    cell.textContent = value === "." ? (answer ?? "") : value;
    if (marks.mistake && answer) cell.append(create("span", { class: "answer" }, answer));
    cell.tabIndex = index === selected ? 0 : -1;
    cell.setAttribute("aria-selected", index === selected);
    cell.setAttribute("aria-label", spoken.filter(Boolean).join(", "));
  }

  #showReadings() {
    const { original, puzzle, selected, crops, doubts } = this.#grid;
    const [read, now] = [original.cells[selected], puzzle.cells[selected]];
    const crop = byId("crop");
    crop.hidden = !crops;
    crop.style.backgroundImage = crops ? `url("${crops}")` : "";
    crop.style.backgroundPosition = `${(selected % 9) * 12.5}% ${Math.floor(selected / 9) * 12.5}%`;
    crop.setAttribute("aria-label", `${place(selected)} in the picture`);
    const open = doubts.includes(selected);
    setText("cell-title", place(selected) + (open ? ": which is it?" : now.fixed ? ", set by you" : ""));

    const readings = crops ? [read, ...read.alternatives].slice(0, MAX_READINGS) : [];
    const keys = readings.map(({ value, confidence }) => {
      const key = this.#key(value, create("b", {}, valueName(value)), ` ${percent(confidence)}`);
      key.setAttribute("aria-pressed", !open && value === now.value);
      return key;
    });
    byId("readings").replaceChildren(...keys);
  }

  #key(value, ...label) {
    const key = create("button", { value }, ...label);
    key.addEventListener("click", () => this.#set(value));
    return key;
  }

  #select(index) {
    this.#grid.selected = index;
    this.show(this.#grid);
    this.#cells[index].focus();
  }

  #set(value) {
    announce(`${place(this.#grid.selected)} set to ${valueName(value)}.`);
    this.#await(this.#grid.set(value));
  }

  #undo() {
    if (!this.#grid.canUndo) return;
    this.#await(this.#grid.undo());
    announce(`Undone: ${place(this.#grid.selected)}.`);
  }

  #nextDoubt() {
    this.#grid.selectNextDoubt();
    this.#select(this.#grid.selected);
  }

  #onKey(event) {
    const inEditor = event.target.closest("#editor, #verdict");
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    if (!this.#grid || event.altKey || event.target.matches("input")) return;

    if (event.ctrlKey || event.metaKey) {
      if (key !== "z" || event.shiftKey) return;
      this.#undo();
    } else if (!inEditor) return;
    else if (key in STEPS) this.#step(...STEPS[key]);
    else if (/^[1-9]$/.test(key)) this.#set(key);
    else if (EMPTYING_KEYS.includes(key)) this.#set(".");
    else if (key === "n") this.#nextDoubt();
    else if (key === "u") this.#undo();
    else return;
    event.preventDefault();
  }

  #step(down, right) {
    const within = (line) => Math.max(0, Math.min(8, line));
    const { selected } = this.#grid;
    this.#select(9 * within(Math.floor(selected / 9) + down) + within((selected % 9) + right));
  }
}
