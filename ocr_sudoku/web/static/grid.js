// One grid's reading and the user's corrections to it. Only the server judges a board.

import { validate } from "./api.js";

export const cellIndex = (name) => 9 * (name[1] - 1) + (name[3] - 1);

export class Grid {
  #edits = []; // [cell, value] pairs, oldest first
  #accepted = { edits: [], solving: false }; // what `puzzle` was judged from
  #requests = 0;
  #tour; // the cells that were doubtful as read, the most urgent first

  constructor(puzzle, crops) {
    this.original = puzzle;
    this.puzzle = puzzle;
    this.crops = crops;
    this.solving = false;
    // The verdict is likeliest to hang on a doubtful repeat, and then on the least sure reading.
    const { doubts, repeats } = this;
    const rank = (cell) => puzzle.cells[cell].confidence - repeats.includes(cell);
    this.#tour = doubts.sort((first, second) => rank(first) - rank(second));
    const firstRepeat = repeats.length ? Math.min(...repeats) : 0;
    this.selected = puzzle.verdict === "illegal" ? firstRepeat : (this.#tour[0] ?? firstRepeat);
  }

  get doubts() {
    return this.puzzle.uncertain_cells.map(cellIndex);
  }

  get repeats() {
    return this.puzzle.conflicts.flatMap((conflict) => conflict.cells.map(cellIndex));
  }

  get canUndo() {
    return this.#edits.length > 0;
  }

  selectNextDoubt() {
    const { doubts } = this;
    const order = [...new Set([...this.#tour, ...doubts])]; // a correction can raise new doubts
    const later = order.slice(order.indexOf(this.selected) + 1);
    this.selected = [...later, ...order].find((cell) => doubts.includes(cell)) ?? this.selected;
  }

  // Setting a cell to what was read confirms it, which removes its doubt.
  async set(value) {
    if (new Map(this.#edits).get(this.selected) === value) return;
    this.#edits.push([this.selected, value]);
    await this.#judge();
  }

  async undo() {
    if (!this.canUndo) return;
    [this.selected] = this.#edits.pop();
    await this.#judge();
  }

  async toggleSolution() {
    this.solving = !this.solving;
    await this.#judge();
  }

  async #judge() {
    const request = ++this.#requests;
    const asked = { edits: [...this.#edits], solving: this.solving };
    const board = [...this.original.board];
    const cells = [...this.original.cells];
    for (const [cell, value] of asked.edits) {
      board[cell] = value;
      cells[cell] = { ...cells[cell], fixed: true };
    }
    try {
      const untouched = !asked.edits.length && !asked.solving;
      const puzzle = untouched
        ? this.original
        : await validate({ ...this.original, board: board.join(""), cells }, asked.solving);
      // Answers to quick typing can arrive out of order.
      if (request === this.#requests) [this.puzzle, this.#accepted] = [puzzle, asked];
    } catch (error) {
      if (request !== this.#requests) return;
      [this.#edits, this.solving] = [[...this.#accepted.edits], this.#accepted.solving];
      throw error;
    }
  }
}
