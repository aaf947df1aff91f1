// What went wrong and what to do about it, plainly. The server's own words are kept as the detail.

import { count, sentence } from "./phrases.js";

const WHAT_WORKS = "Choose a photo, screenshot, scan or PDF of a Sudoku.";
const KEPT = "Your corrections are kept.";

// By the cause that the server gives: what a file is, and what to do.
const BAD_FILES = [
  [/^the file is empty/, `is empty. ${WHAT_WORKS}`],
  [/^not an image/, `is not a picture. ${WHAT_WORKS}`],
  [
    /^line \d+/,
    `is text, but not a whole Sudoku. ${WHAT_WORKS} A typed one needs every cell, with a dot for each empty one.`,
  ],
  [
    /truncated|damaged/,
    "is damaged, or was not copied whole. Take the photo again, or copy the file again.",
  ],
  [
    /password/,
    "is locked with a password. Save a copy without one, or take a screenshot of the puzzle.",
  ],
  [
    /too large|too long|too many/,
    "is too large. Choose a smaller copy, or take a screenshot of the puzzle.",
  ],
  [
    /HEIC needs/,
    "is a HEIC photo, which this server cannot open yet. Choose a JPEG, or a screenshot of it.",
  ],
];

// `remedy` is the button that may put it right: "retry", or "choose" for the file.
export class Problem extends Error {
  constructor(message, { remedy, detail } = {}) {
    super(message);
    Object.assign(this, { remedy, detail });
  }
}

export const noAnswer = () =>
  new Problem(`The server did not answer. Is “ocr-sudoku serve” still running? ${KEPT}`, {
    remedy: "retry",
  });
export const tooSlow = (seconds) =>
  new Problem(`The server has not answered for ${seconds} seconds. ${KEPT}`, { remedy: "retry" });
export const tooLarge = (name, limit) =>
  new Problem(`“${name}” is too large: the limit is ${limit / 1e6} MB. Choose a smaller copy.`);
export const fileIsGone = (name) =>
  new Problem(
    `Choose the file again: this page can no longer read “${name}”, which may have moved. ${KEPT}`,
    { remedy: "choose" },
  );
export const cannotKeep = () =>
  new Problem(
    "This browser will not store your corrections, so a reload would lose them. Download the record to keep them.",
  );
export const leftOutside = (corrections) =>
  new Problem(
    `${count(corrections, "correction")} fell outside the new grid. Swap back the corners to see the old one.`,
  );
export const notPlaced = ({ error }) =>
  new Problem("No grid could be read there. Drag the circles onto its outer corners.", {
    detail: error,
  });

// `name` is that of the file that was sent, if it may be at fault.
export function refusal(status, body, name) {
  const detail = body?.detail ?? `status ${status}`;
  if (status === 401) {
    const message = `The server was restarted, and has a new address. Scan its new code, or open the link that it printed. ${KEPT}`;
    return new Problem(message, { remedy: "retry" });
  }
  if (status === 503) return new Problem("The server is busy.", { remedy: "retry", detail });
  if (status !== 422)
    return new Problem("The server could not do this.", { remedy: "retry", detail });
  return name
    ? new Problem(`“${name}” ${whatIsWrongWith(detail.replace(`${name}: `, ""))}`, { detail })
    : new Problem(sentence(detail));
}

// In place of a verdict.
export function describeNoGrid({ status, error }) {
  const look = { tone: "none", sign: "–" };
  if (status === "error") {
    return {
      ...look,
      headline: "This page cannot be read",
      summary: `It ${whatIsWrongWith(error)}`,
      findings: [sentence(error)],
    };
  }
  const found = error.match(/: found ([^;]+)/)?.[1];
  const what = found
    ? `This looks like ${found}. Choose another picture`
    : "Take a closer photo of the whole grid";
  const summary = `${what} or, if there is a Sudoku here, drag the circles onto its corners.`;
  return { ...look, headline: "No Sudoku found", summary };
}

function whatIsWrongWith(cause) {
  return (
    BAD_FILES.find(([pattern]) => pattern.test(cause))?.[1] ?? `cannot be read. ${sentence(cause)}`
  );
}
