// One page of the user's file: its record, its preview and its grids.

import { distance, overlap, pointIn, widthOf } from "./geometry.js";
import { Grid } from "./grid.js";

// A grid much narrower than the widest is seldom the one meant: it is yesterday's solution.
const MAIN_GRID_SHARE = 0.8;
// In cells. Centres farther apart than this belong to different cells of the paper.
const MAX_CELL_SHIFT = 0.7;

export class Sheet {
  constructor({ record, preview, grids, chosen }) {
    Object.assign(this, { record, preview });
    this.grids = grids.map((saved) => new Grid(saved));
    this.grid = this.grids[chosen];
  }

  static read({ preview: { crops, ...preview }, puzzles, ...record }) {
    const widths = puzzles.map(({ corners }) => widthOf(corners));
    const chosen = widths.findIndex((width) => width >= MAIN_GRID_SHARE * Math.max(...widths));
    const grids = puzzles.map((original, index) => ({ original, crops: crops[index] }));
    return new Sheet({ record, preview, grids, chosen });
  }

  get saved() {
    const { record, preview, grids, grid } = this;
    return { record, preview, grids: grids.map(({ saved }) => saved), chosen: grids.indexOf(grid) };
  }

  get isChanged() {
    return this.grids.some(({ corrections, isPlaced }) => corrections || isPlaced);
  }

  judge() {
    return Promise.all(this.grids.map((grid) => grid.judge()));
  }

  // A grid that was placed by hand, or read as another variant, replaces the one that it covers,
  // and takes over the corrections of its cells. Returns how many corrections have no place in it.
  adopt({ puzzles: [original], preview: { crops } }, variant) {
    const covered = original.corners
      ? this.grids.find((grid) => overlap(grid.original.corners, original.corners))
      : this.grid;
    const earlier = covered ? [{ ...covered.saved, earlier: [] }, ...covered.earlier] : [];
    const placed = new Grid({ original, crops: crops[0], isPlaced: true, earlier, variant });
    for (const { cells, value, given } of covered?.edits ?? []) {
      if (!placed.layout.values.includes(value)) continue;
      const moved = original.corners
        ? cells.map((cell) => cellAt(placed, centreOfCell(covered, cell)))
        : cells;
      placed.edit(
        moved.filter((cell) => cell !== undefined),
        value,
        given,
      );
    }
    this.#replace(covered, placed);
    const { error_code, ...record } = this.record;
    this.record = { ...record, status: "ok", error: null };
    return (covered?.corrections ?? 0) - placed.corrections;
  }

  // Go back to the grid that was replaced. Doing so again goes round all that were.
  swapWithEarlier() {
    const { earlier, ...present } = this.grid.saved;
    const [last, ...others] = earlier;
    this.#replace(this.grid, new Grid({ ...last, isPlaced: true, earlier: [...others, present] }));
  }

  correctedRecord() {
    const puzzles = this.grids.map(({ puzzle: { hint, ...puzzle } }, index) => ({
      ...puzzle,
      grid: index + 1,
    }));
    return { ...this.record, puzzles };
  }

  #replace(old, grid) {
    this.grids[old ? this.grids.indexOf(old) : this.grids.length] = this.grid = grid;
  }
}

function centreOfCell({ original, layout }, cell) {
  const [across, down] = [layout.column(cell), layout.row(cell)].map(
    (line) => (line - 0.5) / layout.size,
  );
  return pointIn(original.corners, across, down);
}

function cellAt(grid, point) {
  const gaps = grid.layout.cells.map((cell) => distance(centreOfCell(grid, cell), point));
  const least = Math.min(...gaps);
  return least < (MAX_CELL_SHIFT * widthOf(grid.original.corners)) / grid.layout.size
    ? gaps.indexOf(least)
    : undefined;
}
