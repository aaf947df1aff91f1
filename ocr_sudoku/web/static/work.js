// One file of the user's, and the pages of it that have been read.

import { checkPage, validate } from "./api.js";
import { fileIsGone } from "./problems.js";
import { Sheet } from "./sheet.js";

// A file up to this size is copied, and so outlives a reload or being moved. Phones have little room.
const MAX_COPIED_BYTES = 30 * 2 ** 20;

export class Work {
  file; // the server keeps nothing, so each page and each set of corners sends it again

  constructor({ id, name, page = 1, sheets = [], savedAt }, bytes) {
    Object.assign(this, { id, name, page, savedAt, bytes });
    this.sheets = new Map(sheets.map((saved) => [saved.record.page, new Sheet(saved)]));
    if (bytes) this.file = new File([bytes], name);
  }

  // The same content has the same `id`, whatever it is called.
  static async of(file) {
    const start = await readStart(file, MAX_COPIED_BYTES);
    const work = new Work(
      { id: `${file.size}-${checksum(start)}`, name: file.name },
      file.size > MAX_COPIED_BYTES ? undefined : start,
    );
    work.file ??= file;
    return work;
  }

  get sheet() {
    return this.sheets.get(this.page);
  }

  get corrections() {
    return [...this.sheets.values()]
      .flatMap(({ grids }) => grids)
      .reduce((sum, grid) => sum + grid.corrections, 0);
  }

  get isChanged() {
    return [...this.sheets.values()].some((sheet) => sheet.isChanged);
  }

  get summary() {
    const { id, name, page, savedAt, corrections, isChanged } = this;
    return { id, name, page, savedAt, corrections, isChanged };
  }

  // The other pages can be read again.
  get savedSheets() {
    return [...this.sheets.values()]
      .filter((sheet) => sheet === this.sheet || sheet.isChanged)
      .map(({ saved }) => saved);
  }

  show(sheet) {
    this.page = sheet.record.page;
    this.sheets.set(this.page, sheet);
  }

  // The record of one page, with its preview. The options are those of `checkPage`.
  async read(options) {
    if (!this.file) throw fileIsGone(this.name);
    await readStart(this.file, 1); // To send a file that has gone would look like the server's fault.
    return (await this.#downloadedRecord()) ?? checkPage(this.file, options);
  }

  // A record that was downloaded from this page opens as it is, with its doubts.
  async #downloadedRecord() {
    const record =
      this.name.endsWith(".json") && (await new Response(this.file).json().catch(() => null));
    if (record?.schema !== 1 || !record.puzzles?.length) return undefined;
    const puzzles = await Promise.all(record.puzzles.map(validate));
    return { ...record, puzzles, preview: { page_count: 1, crops: [] } };
  }
}

function readStart(file, length) {
  return file
    .slice(0, length)
    .arrayBuffer()
    .catch(() => Promise.reject(fileIsGone(file.name)));
}

// FNV-1a. A page that is served by plain HTTP has no `crypto.subtle`.
function checksum(bytes) {
  return (
    new Uint8Array(bytes).reduce((sum, byte) => Math.imul(sum ^ byte, 0x01000193), 0x811c9dc5) >>> 0
  );
}
