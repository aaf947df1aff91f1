// The picture with its grids outlined, and the four handles that place a grid by hand.

import { byId, create } from "./dom.js";

const CORNER_NAMES = ["Top left", "Top right", "Bottom right", "Bottom left"];
const NUDGES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const NUDGE_SHARE = 0.004; // of the picture's long side; Shift moves ten times as far
const FIRST_GUESS_SHARE = 0.7; // of the picture's short side

export class Photo {
  corners = null; // in the picture's full-size pixels, while the user is placing them
  #sheet;
  #handles;
  #onChoose;

  constructor(onChoose) {
    this.#onChoose = onChoose;
    this.#handles = CORNER_NAMES.map((name, index) => {
      const handle = create("button", { "aria-label": `${name} corner` });
      handle.addEventListener("pointerdown", (event) => this.#drag(index, event));
      handle.addEventListener("keydown", (event) => this.#nudge(index, event));
      return handle;
    });
    byId("handles").append(...this.#handles);
  }

  startPlacing({ preview: { width, height }, grid }) {
    const half = (FIRST_GUESS_SHARE * Math.min(width, height)) / 2;
    const square = [[-1, -1], [1, -1], [1, 1], [-1, 1]];
    const guess = square.map(([x, y]) => [width / 2 + x * half, height / 2 + y * half]);
    this.corners = (grid?.puzzle.corners ?? guess).map((at) => within(at, width, height));
  }

  show(sheet) {
    this.#sheet = sheet;
    const { image, width, height } = sheet.preview;
    byId("photo").hidden = !image;
    if (!image) return;
    if (byId("picture").src !== image) byId("picture").src = image;
    byId("file-name").textContent = sheet.record.source;
    byId("stage").style.setProperty("--aspect", width / height);
    byId("outlines").setAttribute("viewBox", `0 0 ${width} ${height}`);
    byId("handles").hidden = byId("read-corners").hidden = !this.corners;
    byId("cancel-corners").hidden = !this.corners || !sheet.grid;
    byId("place").hidden = Boolean(this.corners);
    if (this.corners) this.#showCorners();
    else byId("outlines").replaceChildren(...sheet.grids.map((grid) => this.#outline(grid)));
  }

  #outline(grid) {
    const current = grid === this.#sheet.grid;
    const outline = polygon(grid.puzzle.corners, current ? "current" : "other");
    if (!current) outline.addEventListener("click", () => this.#onChoose(grid));
    return outline;
  }

  #showCorners() {
    const { width, height } = this.#sheet.preview;
    this.corners.forEach(([x, y], index) => {
      this.#handles[index].style.left = `${(100 * x) / width}%`;
      this.#handles[index].style.top = `${(100 * y) / height}%`;
    });
    const [a, b, c, d] = this.corners;
    const guides = [1 / 3, 2 / 3].flatMap((share) => [
      polygon([between(a, b, share), between(d, c, share)], "guide"),
      polygon([between(a, d, share), between(b, c, share)], "guide"),
    ]);
    byId("outlines").replaceChildren(polygon(this.corners, "current"), ...guides);
  }

  #move(index, to) {
    this.corners[index] = within(to, this.#sheet.preview.width, this.#sheet.preview.height);
    this.#showCorners();
  }

  // The corner follows the finger's movement, not its position, so it need not lie under it.
  #drag(index, start) {
    const handle = this.#handles[index];
    const scale = this.#sheet.preview.width / byId("stage").getBoundingClientRect().width;
    const [x, y] = this.corners[index];
    handle.setPointerCapture(start.pointerId);
    handle.onpointermove = ({ pageX, pageY }) =>
      this.#move(index, [x + (pageX - start.pageX) * scale, y + (pageY - start.pageY) * scale]);
    handle.onpointerup = handle.onpointercancel = () => (handle.onpointermove = null);
  }

  #nudge(index, event) {
    if (!(event.key in NUDGES)) return;
    event.preventDefault();
    const { width, height } = this.#sheet.preview;
    const step = NUDGE_SHARE * Math.max(width, height) * (event.shiftKey ? 10 : 1);
    this.#move(index, this.corners[index].map((at, axis) => at + step * NUDGES[event.key][axis]));
  }
}

function within([x, y], width, height) {
  return [Math.max(0, Math.min(width - 1, x)), Math.max(0, Math.min(height - 1, y))];
}

function between(from, to, share) {
  return from.map((start, axis) => start + share * (to[axis] - start));
}

function polygon(points, kind) {
  const shape = document.createElementNS("http://www.w3.org/2000/svg", "polygon");
  shape.setAttribute("points", points.join(" "));
  shape.setAttribute("class", kind);
  return shape;
}
