// The picture with its grids outlined. It can be zoomed, and then scrolls in its frame.

import { Corners } from "./corners.js";
import { byId, setEnabled, setText } from "./dom.js";
import { centreOf, pointIn } from "./geometry.js";

const MAX_ZOOM = 8; // beyond it the preview has no more to show
const GUIDES = [1 / 3, 2 / 3]; // across a grid that is being placed, to show its perspective

export class Photo {
  corners; // while the user is placing them
  #sheet;
  #zoom = 1;
  #onChoose;

  constructor(onChoose) {
    this.#onChoose = onChoose;
    byId("zoom-in").addEventListener("click", () => this.#zoomTo(2 * this.#zoom));
    byId("zoom-out").addEventListener("click", () => this.#zoomTo(this.#zoom / 2));
  }

  startPlacing(sheet) {
    this.corners = new Corners(sheet, () => this.#drawOutlines());
  }

  stopPlacing() {
    this.corners = undefined;
  }

  show(sheet) {
    const isNew = sheet !== this.#sheet;
    this.#sheet = sheet;
    const { image, width, height } = sheet.preview;
    byId("photo").hidden = !image;
    if (!image) return;
    if (isNew) {
      byId("picture").src = image;
      byId("frame").style.setProperty("--aspect", width / height);
      byId("outlines").setAttribute("viewBox", `0 0 ${width} ${height}`);
      this.#zoomTo(1);
    }
    byId("file-name").textContent = sheet.record.source;
    byId("handles").hidden = byId("read-corners").hidden = !this.corners;
    byId("cancel-corners").hidden = !this.corners || !sheet.grid;
    byId("place").hidden = Boolean(this.corners);
    byId("earlier-corners").hidden = Boolean(this.corners) || !sheet.grid?.earlier?.length;
    const isOtherVariant = sheet.grid?.earlier?.[0]?.variant !== sheet.grid?.variant;
    setText("earlier-corners", isOtherVariant ? "Swap back" : "Swap back the corners");
    this.#drawOutlines();
  }

  #drawOutlines() {
    const corners = this.corners?.points;
    const shapes = corners
      ? [
          polygon(corners, "current"),
          ...GUIDES.map((share) =>
            polygon([pointIn(corners, share, 0), pointIn(corners, share, 1)], "guide"),
          ),
          ...GUIDES.map((share) =>
            polygon([pointIn(corners, 0, share), pointIn(corners, 1, share)], "guide"),
          ),
        ]
      : this.#sheet.grids.map((grid) => this.#outline(grid));
    byId("outlines").replaceChildren(...shapes);
  }

  #outline(grid) {
    const current = grid === this.#sheet.grid;
    const outline = polygon(grid.original.corners, current ? "current" : "other");
    if (!current) outline.addEventListener("click", () => this.#onChoose(grid));
    return outline;
  }

  // The first zoom goes to the grid. Later ones keep the middle of the frame where it is.
  #zoomTo(zoom) {
    const [frame, { preview, grid }] = [byId("frame"), this.#sheet];
    let across = (frame.scrollLeft + frame.clientWidth / 2) / frame.scrollWidth;
    let down = (frame.scrollTop + frame.clientHeight / 2) / frame.scrollHeight;
    if (this.#zoom === 1 && grid) {
      const [x, y] = centreOf(grid.original.corners);
      [across, down] = [x / preview.width, y / preview.height];
    }
    this.#zoom = Math.max(1, Math.min(MAX_ZOOM, zoom));
    frame.style.setProperty("--zoom", this.#zoom);
    frame.classList.toggle("zoomed", this.#zoom > 1);
    frame.scrollTo(
      across * frame.scrollWidth - frame.clientWidth / 2,
      down * frame.scrollHeight - frame.clientHeight / 2,
    );
    setEnabled("zoom-in", this.#zoom < MAX_ZOOM);
    setEnabled("zoom-out", this.#zoom > 1);
  }
}

function polygon(points, kind) {
  const shape = document.createElementNS("http://www.w3.org/2000/svg", "polygon");
  shape.setAttribute("points", points.join(" "));
  shape.setAttribute("class", kind);
  return shape;
}
