// One page of the user's file: its record, its preview and its grids.

import { Grid } from "./grid.js";

// A grid much narrower than the widest is seldom the one meant: it is yesterday's solution.
const MAIN_GRID_SHARE = 0.8;

export class Sheet {
  constructor({ preview, ...record }) {
    this.record = record;
    this.preview = preview;
    this.grids = record.puzzles.map((puzzle, index) => new Grid(puzzle, preview.crops[index]));
    const widest = Math.max(...this.grids.map(width));
    this.grid = this.grids.find((grid) => width(grid) >= MAIN_GRID_SHARE * widest);
  }

  // A grid placed by hand replaces the one that it covers. The others keep their corrections.
  adopt({ preview, ...record }) {
    if (!record.puzzles.length) throw new Error(record.error);
    this.grid = new Grid(record.puzzles[0], preview.crops[0]);
    const covered = this.grids.findIndex((grid) => overlap(grid, this.grid));
    this.grids[covered < 0 ? this.grids.length : covered] = this.grid;
    this.record = record;
  }

  correctedRecord() {
    const puzzles = this.grids.map(({ puzzle }, index) => ({ ...puzzle, grid: index + 1 }));
    return { ...this.record, puzzles };
  }
}

const distance = ([x1, y1], [x2, y2]) => Math.hypot(x2 - x1, y2 - y1);

function width({ puzzle: { corners } }) {
  return corners ? distance(corners[0], corners[1]) : 0;
}

function centre({ puzzle: { corners } }) {
  return [0, 1].map((axis) => corners.reduce((sum, corner) => sum + corner[axis], 0) / 4);
}

function overlap(first, second) {
  return distance(centre(first), centre(second)) < Math.max(width(first), width(second)) / 2;
}
