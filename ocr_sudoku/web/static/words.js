// A record in plain words.

import { SOLUTIONS } from "./wording.js";

const AND = new Intl.ListFormat("en");
const MAX_REPEATS = 6; // a longer list would push the picture out of sight
const PLACE_HINT = "Drag the four circles onto the grid's outer corners.";

export const PLACING = { tone: "none", sign: "+", headline: "Place the corners", summary: PLACE_HINT };

export const place = (index) => `Row ${Math.floor(index / 9) + 1}, column ${(index % 9) + 1}`;
export const valueName = (value) => (value === "." ? "empty" : value);

export function percent(chance) {
  if (chance < 0.01) return "<1%";
  return chance > 0.99 ? ">99%" : `${Math.round(100 * chance)}%`;
}

export function describeNoGrid({ status, error }, canPlace) {
  const why = `${error[0].toUpperCase()}${error.slice(1)}${error.endsWith(".") ? "" : "."}`;
  const summary = canPlace ? `${why} If there is one, drag the circles onto its corners.` : why;
  const headline = status === "error" ? "This page cannot be read" : "Nothing to check";
  return { tone: "none", sign: "–", headline, summary };
}

// The summary stands above the board and stays short. The findings say the rest.
export function describePuzzle(puzzle, solving) {
  const [listed, others] = [puzzle.conflicts.slice(0, MAX_REPEATS), puzzle.conflicts.length - MAX_REPEATS];
  const findings = [
    puzzle.reason,
    ...listed.map((conflict) => `${repeat(conflict)}: ${within(conflict)}.`),
    others > 0 && `The board marks ${count(others, "more repeat", "more repeats")}.`,
    mistakes(puzzle),
    solving && solutionNote(puzzle),
    ...(puzzle.warnings ?? []),
  ];
  return { tone: puzzle.verdict, ...verdict(puzzle), findings: findings.filter(Boolean) };
}

function verdict({ verdict, conflicts, solutions, uncertain_cells: doubts, reason, grid_doubt }) {
  if (verdict === "legal") {
    return { sign: "✓", headline: "Legal", summary: `No digit repeats. ${SOLUTIONS[solutions]}` };
  }
  if (verdict === "illegal") {
    const others = conflicts.length - 1;
    const more = others ? `, with ${count(others, "more repeat", "more repeats")}.` : ". Misread? Correct it.";
    const sure = conflicts.find(({ cells }) => !cells.some((name) => doubts.includes(name)));
    return { sign: "✕", headline: "Illegal", summary: repeat(sure ?? conflicts[0]) + more };
  }
  const summary =
    reason === grid_doubt?.reason
      ? "The grid as a whole is in doubt. Try another picture."
      : `Confirm or correct the ${doubts.length === 1 ? "cell" : "cells"} marked “?” until it is settled.`;
  return { sign: "?", headline: "Not sure", summary };
}

function repeat({ unit, index, digit, cells }) {
  const times = cells.length === 2 ? "twice" : `${cells.length} times`;
  return `${digit} appears ${times} in ${unit} ${index}`;
}

function within({ unit, cells }) {
  if (unit === "row") return `columns ${AND.format(cells.map((name) => name[3]))}`;
  if (unit === "column") return `rows ${AND.format(cells.map((name) => name[1]))}`;
  return list(cells);
}

function mistakes({ mistake_count: total, mistakes: names }) {
  if (total === undefined) return null;
  if (total === 0) return "Every handwritten entry agrees with the solution.";
  const differ = count(total, "handwritten entry differs", "handwritten entries differ");
  return `${differ} from the solution${names ? `: ${list(names)}.` : ". Show the solution to see where."}`;
}

function solutionNote({ solution, solutions }) {
  if (!solution) return solutions === "none" ? "There is no solution to show." : SOLUTIONS.unknown;
  if (solutions === "none") return "The small digits are the solution of the printed puzzle.";
  return `The small digits are ${solutions === "unique" ? "the solution" : "one of the solutions"}.`;
}

function list(names) {
  return AND.format(names.map((name) => `row ${name[1]} column ${name[3]}`));
}

const count = (total, one, many) => `${total} ${total === 1 ? one : many}`;
