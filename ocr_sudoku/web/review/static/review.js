// The review page: one grid at a time, and one key an answer.

import { Board } from "./board.js";
import { byId, create, setEnabled, setText } from "./dom.js";
import { Layout } from "./layout.js";
import { Photo } from "./photo.js";
import { capitalise, count } from "./phrases.js";
import { QuestionPanel } from "./questions.js";
import { Queue } from "./queue.js";
import { RulesPanel } from "./rules.js";
import { ignoreStrayTaps } from "./taps.js";
import { describePuzzle } from "./words.js";

const BUTTON_OF_KEY = {
  Enter: "accept",
  x: "dismiss",
  u: "undo",
  n: "next",
  p: "back",
  g: "given",
  e: "entry",
};

const queue = new Queue();
const board = new Board(byId("board"), select);
const panel = new QuestionPanel(byId("question"), (cells, value) => setCells(cells, () => value));
const rules = new RulesPanel(byId("rules"), (name, value) =>
  act(() => queue.answer({ [name]: value }, selected !== undefined)),
);
const photo = new Photo(({ original }) => act(() => (queue.grid = original.grid)));
let sheet; // what `photo` shows
let selected; // a cell that the user chose, to be asked about in place of the questions
let isBusy = false;

// One thing at a time: a key that comes early must not answer a question that nobody has seen.
async function act(action) {
  if (isBusy) return;
  isBusy = true;
  byId("work").setAttribute("aria-busy", true);
  let problem;
  try {
    await action();
    photo.stopPlacing();
    selected = undefined;
    problem = queue.warning && `Your answers are saved, but ${queue.warning}.`;
  } catch (error) {
    problem = capitalise(error.message);
  }
  isBusy = false;
  byId("work").setAttribute("aria-busy", false);
  byId("problem").hidden = !problem;
  setText("problem", problem ?? "");
  draw();
}

function select(cell) {
  if (isBusy) return;
  selected = cell;
  draw();
}

// Someone who chose a cell is looking the grid over, and may have more to correct.
function setCells(cells, valueOf) {
  const layout = new Layout(queue.puzzle);
  const values = Object.fromEntries(cells.map((cell) => [layout.name(cell), valueOf(cell)]));
  act(() => queue.answer(values, selected !== undefined));
}

function setRole(role) {
  setCells([selected], (cell) => `${queue.puzzle.board[cell]}:${role}`);
}

// What Enter does, and its name.
function acceptance() {
  const { puzzle, view, grid } = queue;
  const answering = (values) => () => act(() => queue.answer(values));
  if (!view || photo.corners) return [];
  if (puzzle && panel.cells.length)
    return ["Right as read", () => setCells(panel.cells, (cell) => puzzle.board[cell])];
  if (!view.waiting.includes(grid)) return ["Go on", answering({})];
  if (!puzzle) return ["There is no Sudoku here", answering({ grid: "none" })];
  return puzzle.grid_doubt || puzzle.layout_doubts
    ? ["The board matches the picture", answering({ grid: "sound" })]
    : [];
}

// Cells that were corrected in a misplaced grid mean nothing in the new one.
function readCorners() {
  const cleared = Object.keys(queue.corrections).map((cell) => [cell, null]);
  const corners = photo.corners.points.flat().map(Math.round).join(" ");
  act(() => queue.answer({ ...Object.fromEntries(cleared), corners }, true));
}

function draw() {
  const { puzzle, view, items } = queue;
  const waiting = items.reduce((sum, item) => sum + (item.problem ? 0 : item.waiting), 0);
  const problems = [...new Set(items.map(({ problem }) => problem))].filter(Boolean);
  setText("progress", `${count(waiting, "problem")} left`);
  setText("saved-in", queue.savedIn ? `Each answer is saved at once in ${queue.savedIn}.` : "");
  byId("left-out").replaceChildren(
    ...problems.map((text) => create("li", {}, `Left out: ${text}`)),
  );
  setEnabled("undo", queue.canUndo);
  setEnabled("next", Boolean(view));
  drawVerdict(waiting);
  drawPhoto();

  byId("board").hidden =
    byId("rules").hidden =
    byId("keys").hidden =
    byId("dismiss").hidden =
      !puzzle;
  if (puzzle) drawPuzzle();
  byId("question").hidden = !puzzle || !panel.cells.length;
  byId("roles").hidden = (puzzle?.board[selected] ?? ".") === ".";
  const [words] = acceptance();
  byId("accept").hidden = !words;
  setText("accept-words", words ?? "");
}

function drawVerdict(waiting) {
  const { puzzle, view, item } = queue;
  let [tone, headline] = ["none", waiting ? "The end of the queue" : "Nothing is left to review"];
  let summary = waiting
    ? "Go back for those that you passed over."
    : "Press Ctrl-C in the terminal.";
  if (puzzle) {
    [tone, headline] = [puzzle.verdict, capitalise(puzzle.verdict)];
    const words = describePuzzle({ ...puzzle, warnings: [] });
    summary = [...words.findings, ...(tone === "legal" ? [words.summary] : [])].join(" ");
  } else if (view) {
    [headline, summary] = ["No Sudoku found", `${capitalise(view.record.error ?? "")}.`];
  }
  const grid = puzzle ? `, grid ${puzzle.grid}` : "";
  byId("verdict").dataset.tone = tone;
  setText("where", view ? `${item.source}, page ${item.page}${grid}` : "");
  setText("headline", headline);
  setText("summary", summary);
}

function drawPuzzle() {
  const { puzzle, view } = queue;
  const crops = view.preview.crops[view.record.puzzles.indexOf(puzzle)];
  const chosen = { cells: [new Layout(puzzle).name(selected ?? 0)], values: [] };
  const questions = selected === undefined ? puzzle.questions : [chosen];
  panel.show(puzzle, crops, questions);
  rules.show(puzzle, selected);
  board.show(puzzle, { selected, marks: { asked: panel.cells }, answers: [] });
}

function drawPhoto() {
  const { puzzle, view } = queue;
  byId("photo").hidden = true;
  if (!view) return;
  const grids = view.record.puzzles.map((original) => ({ original }));
  const grid = grids.find(({ original }) => original === puzzle);
  const shown = { preview: view.preview, record: view.record, grids, grid };
  // The same object keeps the zoom, for as long as it is the same picture.
  sheet = sheet && sheet.preview.image === view.preview.image ? Object.assign(sheet, shown) : shown;
  photo.show(sheet);
  byId("cancel-corners").hidden = !photo.corners;
}

function onKey(event) {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || photo.corners) return;
  if (target.matches("input")) return;
  if (key === "Enter" && target.closest("button")) return;
  const control = byId(BUTTON_OF_KEY[key.length > 1 ? key : key.toLowerCase()]);
  const step = queue.puzzle && board.step(key);
  if (key === "Escape") select(undefined);
  else if (Number.isInteger(step)) select(selected === undefined ? (panel.cells[0] ?? 0) : step);
  else if (event.repeat)
    return; // A key that is held down would answer question after question.
  else if (control && !control.closest("[hidden]")) control.click();
  else if (!queue.puzzle || !panel.press(key)) return;
  event.preventDefault();
}

const ACTIONS = {
  accept: () => acceptance()[1]?.(),
  dismiss: () => act(() => queue.answer({ grid: "none" })),
  undo: () => act(() => queue.undo()),
  next: () => act(() => queue.move(1)),
  back: () => act(() => queue.move(-1)),
  given: () => setRole("given"),
  entry: () => setRole("entry"),
  place: () => (photo.startPlacing(sheet), draw()),
  "cancel-corners": () => (photo.stopPlacing(), draw()),
  "read-corners": readCorners,
};
for (const [id, action] of Object.entries(ACTIONS)) byId(id).addEventListener("click", action);
// A button that kept the focus after a click would take the next Enter for itself.
addEventListener("click", ({ detail, target }) => detail && target.closest("button")?.blur());
byId("question").addEventListener("change", draw);
addEventListener("keydown", onKey);
ignoreStrayTaps();
act(() => queue.load());
