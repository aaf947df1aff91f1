// A puzzle's geometry. A cell is an index from 0, row by row; records name it like "r3c5".

const EMPTYING_KEYS = ["0", ".", "Backspace", "Delete"];
export const SIDES = { above: [-1, 0], right: [0, 1], below: [1, 0], left: [0, -1] };

export class Layout {
  constructor({ board, layout = {} }) {
    this.size = Math.sqrt(board.length);
    this.cells = [...board].map((_, cell) => cell);
    this.values = [...this.cells.slice(0, this.size).map((cell) => String(cell + 1)), "."];
    this.box = layout.box ?? [Math.sqrt(this.size), Math.sqrt(this.size)];
    const [height, width] = this.box;
    const box = (cell) =>
      Math.floor((this.row(cell) - 1) / height) * height + Math.ceil(this.column(cell) / width);
    // By cell, the number of the area that heavy lines enclose: a box, or a jigsaw's region.
    const marks = [...new Set(layout.regions)];
    this.isJigsaw = marks.length > 0;
    this.regions = this.cells.map((cell) =>
      this.isJigsaw ? marks.indexOf(layout.regions[cell]) + 1 : box(cell),
    );
    this.diagonals = Boolean(layout.diagonals);
    this.cages = (layout.cages ?? []).map(({ cells, sum }) => ({
      cells: this.indexes(cells),
      sum,
    }));
    this.cageOf = this.cells.map((cell) => this.cages.find(({ cells }) => cells.includes(cell)));
  }

  // Such as "classic" or "6x6 Killer".
  get kind() {
    const words = [
      this.size !== 9 && `${this.size}x${this.size}`,
      this.diagonals && "diagonal",
      this.isJigsaw && "jigsaw",
      this.cages.length && "Killer",
    ];
    return words.filter(Boolean).join(" ") || "classic";
  }

  // The neighbour on one of the `SIDES`, unless the board ends there.
  beside(cell, side) {
    const [down, right] = SIDES[side];
    const other = this.at(this.row(cell) + down, this.column(cell) + right);
    return other === cell ? undefined : other;
  }

  // The numbers of the diagonals that run through a cell, if they count.
  diagonalsOf(cell) {
    const [row, column] = [this.row(cell), this.column(cell)];
    const numbers = [row === column && 1, row + column === this.size + 1 && 2];
    return this.diagonals ? numbers.filter(Boolean) : [];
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
    if (unit === "cage") return this.cages[index - 1]?.cells ?? [];
    if (unit === "diagonal")
      return this.cells.filter((cell) => this.diagonalsOf(cell).includes(index));
    const region = (cell) => this.regions[cell];
    const numberOf = { row: this.row, column: this.column, box: region, region }[unit];
    return this.cells.filter((cell) => numberOf?.call(this, cell) === index);
  }

  valueOfKey(key) {
    return EMPTYING_KEYS.includes(key) ? "." : this.values.find((value) => value === key);
  }
}
