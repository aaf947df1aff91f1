// The board, the question being asked, and the editor that corrects the selected cell.

import { Board } from "./board.js";
import { enlarge } from "./crops.js";
import { announce, button, byId, create, refill, setEnabled, setText } from "./dom.js";
import { drawHint } from "./hints.js";
import { all, capitalise, percent, valueName } from "./phrases.js";
import { QuestionPanel } from "./questions.js";
import { RulesPanel } from "./rules.js";

const MAX_READINGS = 3; // more do not fit beside the crop on a phone

export class Editor {
  #board = new Board(byId("board"), (cell) => this.#select(cell, true));
  #questions = new QuestionPanel(byId("question"), (cells, value) => this.#answer(cells, value));
  #rules = new RulesPanel(byId("rules"), (name, value) => this.#fixLayout(name, value));
  #grid;
  #onEdit;

  // `onEdit` is called after each change to the grid.
  constructor(onEdit) {
    this.#onEdit = onEdit;
    const clicks = {
      undo: () => this.#undo(),
      "next-doubt": () => this.#nextDoubt(),
      "is-given": () => this.#setGiven(true),
      "is-entry": () => this.#setGiven(false),
      "close-editor": () => this.close(),
    };
    for (const [id, action] of Object.entries(clicks)) byId(id).addEventListener("click", action);
    byId("question").addEventListener("change", () => this.show(this.#grid));
    document.addEventListener("keydown", (event) => this.#onKey(event));
  }

  show(grid) {
    if (grid !== this.#grid) this.#prepareFor(grid);
    byId("play").hidden = byId("rules").hidden = byId("variants").hidden = !grid;
    if (!grid) return;
    const { puzzle, crops, doubts } = grid;
    this.#questions.show(puzzle, crops, grid.questions);
    const asked = this.#questions.cells;
    const hint = drawHint(grid);
    if (!grid.isPicking) grid.selected = asked[0] ?? hint.marks?.hinted[0] ?? grid.selected;
    this.#board.show(puzzle, { ...hint, selected: grid.selected, marks: { ...hint.marks, asked } });
    this.#showSelected();
    this.#rules.show(puzzle, grid.selected);

    setText(
      "next-doubt",
      doubts.length ? `Next doubtful cell (${doubts.length})` : "No doubtful cells",
    );
    setEnabled("next-doubt", doubts.length > 0);
    setEnabled("undo", grid.edits.length > 0);
  }

  close() {
    document.body.classList.remove("editing");
  }

  #prepareFor(grid) {
    this.#grid = grid;
    this.close();
    const keys = grid?.layout.values.map((value) => this.#key(value, capitalise(valueName(value))));
    byId("keypad").replaceChildren(...(keys ?? []));
    if (grid) setText("last-digit", String(grid.layout.size));
  }

  #showSelected() {
    const { original, puzzle, layout, selected, crops, doubts } = this.#grid;
    const [read, now] = [original.cells[selected], puzzle.cells[selected]];
    const open = doubts.includes(selected);
    byId("crop").replaceChildren(...(crops ? [enlarge(crops, layout, selected)] : []));
    setText(
      "cell-title",
      capitalise(layout.place(selected)) +
        (open ? ": which is it?" : now.fixed ? ", set by you" : ""),
    );

    const readings = crops || read.confidence < 1 ? [read, ...read.alternatives] : [];
    const keys = readings.slice(0, MAX_READINGS).map(({ value, confidence }) => {
      const key = this.#key(value, [create("b", {}, valueName(value)), ` ${percent(confidence)}`]);
      key.setAttribute("aria-pressed", !open && value === now.value);
      return key;
    });
    refill(byId("readings"), ...keys);
    for (const [id, given] of [
      ["is-given", true],
      ["is-entry", false],
    ]) {
      byId(id).setAttribute("aria-pressed", now.value !== "." && now.given === given);
      setEnabled(id, now.value !== ".");
    }
  }

  #key(value, label) {
    return button(label, () => this.#edit([this.#grid.selected], value), { value });
  }

  #select(cell, open) {
    Object.assign(this.#grid, { selected: cell, isPicking: true });
    if (open) document.body.classList.add("editing");
    this.show(this.#grid);
    this.#board.focus();
    this.#board.scrollTo(cell);
  }

  #answer(cells, value) {
    this.#grid.isPicking = false;
    this.#edit(cells, value);
  }

  #edit(cells, value, given) {
    this.#grid.edit(cells, value, given);
    const places = all(cells.map((cell) => this.#grid.layout.place(cell)));
    announce(`${capitalise(places)} set to ${valueName(value)}.`);
    this.#onEdit();
  }

  #fixLayout(name, value) {
    this.#grid.fixLayout(name, value);
    announce("The layout is corrected.");
    this.#onEdit();
  }

  #setGiven(given) {
    const { puzzle, selected } = this.#grid;
    if (puzzle.board[selected] !== ".") this.#edit([selected], puzzle.board[selected], given);
  }

  #undo() {
    if (!this.#grid.edits.length) return;
    const { name } = this.#grid.undo();
    announce(
      `Undone: ${name ? "a correction of the layout" : this.#grid.layout.place(this.#grid.selected)}.`,
    );
    this.#onEdit();
  }

  #nextDoubt() {
    if (this.#grid.doubts.length) this.#select(this.#grid.nextDoubt(), true);
  }

  // Keys work wherever the focus is, since a tap leaves it on a button or nowhere.
  #onKey(event) {
    if (
      !this.#grid ||
      event.altKey ||
      event.defaultPrevented ||
      event.target.matches("input, select")
    )
      return;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const [value, cell] = [this.#grid.layout.valueOfKey(key), this.#board.step(key)];

    if (event.ctrlKey || event.metaKey) {
      if (key !== "z" || event.shiftKey) return;
      this.#undo();
    } else if (cell !== undefined) this.#select(cell, false);
    else if (value) this.#type(key, value);
    else if (key === "n") this.#nextDoubt();
    else if (key === "u") this.#undo();
    else if (key === "Escape") this.close();
    else if (key === "Enter" && event.target.matches("[role=gridcell]")) event.target.click();
    else return;
    event.preventDefault();
  }

  #type(key, value) {
    if (this.#grid.isPicking || !this.#questions.press(key))
      this.#edit([this.#grid.selected], value);
  }
}
