// The page's state, and the wiring between its parts.

import { checkPage, fetchSample } from "./api.js";
import { announce, byId, create, setEnabled, setText } from "./dom.js";
import { Editor } from "./editor.js";
import { Photo } from "./photo.js";
import { copyText, downloadRecord, wikiLink } from "./sharing.js";
import { Sheet } from "./sheet.js";
import { onFile } from "./sources.js";
import { PLACING, describeNoGrid, describePuzzle } from "./words.js";

const COPIED_MS = 1500;

let file; // the server keeps nothing, so each page and each set of corners sends it again
let sheets = new Map(); // by page number, so that corrections survive a change of page
let sheet;
let uploads = 0;

const editor = new Editor(attempt);
const photo = new Photo(chooseGrid);

// Wait for some work, then show its outcome or why it failed.
async function attempt(work) {
  try {
    await work;
    setText("problem", "");
  } catch (error) {
    setText("problem", error.message);
  }
  render();
}

// Send a file, and hand its record on unless the user has sent another since.
async function upload(source, page, corners, accept) {
  const turn = ++uploads;
  setText("problem", "");
  setBusy(`Reading ${source.name}…`);
  try {
    const record = await checkPage(source, page, corners);
    if (turn === uploads) accept(record);
  } catch (error) {
    if (turn === uploads) throw error;
  } finally {
    if (turn === uploads) setBusy("");
  }
}

function setBusy(text) {
  setText("busy", text);
  byId("result").setAttribute("aria-busy", Boolean(text));
}

function open(chosen) {
  // The last file's verdict must not stand beside this file's error.
  [file, sheets, sheet] = [chosen, new Map(), undefined];
  return upload(chosen, 1, null, (record) => {
    showSheet(new Sheet(record));
    focusVerdict();
  });
}

async function turnTo(page) {
  if (!sheet || !Number.isInteger(page) || page < 1 || page > sheet.preview.page_count) return;
  if (sheets.has(page)) showSheet(sheets.get(page));
  else await upload(file, page, null, (record) => showSheet(new Sheet(record)));
}

function readCorners() {
  const target = sheet;
  return upload(file, sheet.record.page, photo.corners, (record) => {
    target.adopt(record);
    showSheet(target);
    focusVerdict();
  });
}

function showSheet(next) {
  sheet = next;
  sheets.set(sheet.record.page, sheet);
  photo.corners = null;
  if (!sheet.grid && sheet.preview.image) photo.startPlacing(sheet);
}

function chooseGrid(grid) {
  sheet.grid = grid;
  showSheet(sheet);
  render();
}

function focusVerdict() {
  render();
  byId("verdict").focus();
}

function render() {
  document.body.classList.toggle("has-result", Boolean(sheet));
  byId("result").hidden = !sheet;
  const grid = photo.corners ? undefined : sheet?.grid;
  editor.show(grid);
  if (!sheet) return;

  byId("result").classList.toggle("single", !grid);
  byId("details").hidden = byId("actions").hidden = !grid;
  photo.show(sheet);
  renderSwitcher();
  if (grid) {
    renderVerdict(describePuzzle(grid.puzzle, grid.solving));
    setText("solve", grid.solving ? "Hide the solution" : "Show the solution");
    byId("wiki").href = wikiLink(grid.puzzle.board);
  } else {
    renderVerdict(sheet.grid ? PLACING : describeNoGrid(sheet.record, Boolean(photo.corners)));
  }
}

function renderVerdict({ tone, sign, headline, summary, findings = [] }) {
  byId("verdict").dataset.tone = tone;
  setText("verdict-sign", sign);
  setText("headline", headline);
  setText("summary", summary);
  const notes = sheet.record.notes ?? [];
  byId("findings").replaceChildren(...[...findings, ...notes].map((text) => create("li", {}, text)));
}

function renderSwitcher() {
  const [page, count] = [sheet.record.page, sheet.preview.page_count];
  byId("pages").hidden = count < 2;
  byId("grids").hidden = sheet.grids.length < 2;
  byId("switcher").hidden = byId("pages").hidden && byId("grids").hidden;
  Object.assign(byId("page-number"), { value: page, max: count });
  setText("page-count", String(count));
  setEnabled("previous-page", page > 1);
  setEnabled("next-page", page < count);

  const hadFocus = byId("grids").contains(document.activeElement);
  const buttons = sheet.grids.map((grid, index) => {
    const { tone, sign } = describePuzzle(grid.puzzle, false);
    const name = `Grid ${index + 1}`;
    const button = create(
      "button",
      { "data-tone": tone, "aria-pressed": grid === sheet.grid, "aria-label": `${name}, ${grid.puzzle.verdict}` },
      create("span", { class: "sign" }, sign),
      create("span", { class: "word" }, "Grid"),
      String(index + 1),
    );
    button.addEventListener("click", () => chooseGrid(grid));
    return button;
  });
  byId("grids").replaceChildren(...buttons);
  if (hadFocus) buttons[sheet.grids.indexOf(sheet.grid)]?.focus();
}

async function copyLine() {
  await copyText(sheet.grid.puzzle.board);
  announce("Copied.");
  setText("copy", "Copied");
  setTimeout(() => setText("copy", "Copy as a line"), COPIED_MS);
}

async function toggleSolution() {
  await sheet.grid.toggleSolution();
  byId("verdict").scrollIntoView({ block: "nearest" });
}

const CLICKS = {
  sample: async () => open(await fetchSample()),
  "previous-page": () => turnTo(sheet.record.page - 1),
  "next-page": () => turnTo(sheet.record.page + 1),
  place: () => {
    photo.startPlacing(sheet);
    focusVerdict();
  },
  "cancel-corners": () => {
    showSheet(sheet);
    focusVerdict();
  },
  "read-corners": readCorners,
  solve: toggleSolution,
  copy: copyLine,
  download: () => downloadRecord(sheet.correctedRecord()),
};
for (const [id, action] of Object.entries(CLICKS)) {
  byId(id).addEventListener("click", () => attempt(action()));
}
byId("page-number").addEventListener("change", ({ target }) => attempt(turnTo(target.valueAsNumber)));
onFile((chosen) => attempt(open(chosen)));

// The server has turned the token into a cookie. Keep it out of bookmarks and shared links.
history.replaceState(null, "", location.pathname);
