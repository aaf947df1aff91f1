// A puzzle's geometry. A cell is an index from 0, row by row; records name it like "r3c5".

const EMPTYING_KEYS = ["0", ".", "Backspace", "Delete"];

export class Layout {
  constructor({ board, layout = {} }) {
    this.size = Math.sqrt(board.length);
    this.cells = [...board].map((_, cell) => cell);
    this.values = [...this.cells.slice(0, this.size).map((cell) => String(cell + 1)), "."];
    const [height, width] = layout.box ?? [Math.sqrt(this.size), Math.sqrt(this.size)];
    const box = (cell) =>
      Math.floor((this.row(cell) - 1) / height) * height + Math.ceil(this.column(cell) / width);
    // By cell, the number of the area that heavy lines enclose: a box, or a jigsaw's region.
    this.regions = layout.regions ? [...layout.regions].map(Number) : this.cells.map(box);
  }

  row(cell) {
    return Math.floor(cell / this.size) + 1;
  }

  column(cell) {
    return (cell % this.size) + 1;
  }

  // The cell at a row and a column, or the nearest on the board.
  at(row, column) {
    const [down, across] = [row, column].map((line) => Math.max(1, Math.min(this.size, line)) - 1);
    return down * this.size + across;
  }

  index(name) {
    return this.at(...name.match(/\d+/g).map(Number));
  }

  indexes(names = []) {
    return names.map((name) => this.index(name));
  }

  name(cell) {
    return `r${this.row(cell)}c${this.column(cell)}`;
  }

  place(cell) {
    return `row ${this.row(cell)}, column ${this.column(cell)}`;
  }

  // The cells of a unit, as a conflict or a step names it.
  unit({ unit, index }) {
    const region = (cell) => this.regions[cell];
    const numberOf = { row: this.row, column: this.column, box: region, region }[unit];
    return this.cells.filter((cell) => numberOf?.call(this, cell) === index);
  }

  valueOfKey(key) {
    return EMPTYING_KEYS.includes(key) ? "." : this.values.find((value) => value === key);
  }
}
