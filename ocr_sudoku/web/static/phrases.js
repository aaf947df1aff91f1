// The small parts of a sentence.

const AND = new Intl.ListFormat("en-GB");
const OR = new Intl.ListFormat("en-GB", { type: "disjunction" });

export const all = (words) => AND.format(words);
export const either = (words) => OR.format(words);
export const capitalise = (text) => text[0].toUpperCase() + text.slice(1);
export const sentence = (text) => capitalise(text).replace(/\.?$/, ".");
export const count = (total, one, many = `${one}s`) => `${total} ${total === 1 ? one : many}`;
export const valueName = (value) => (value === "." ? "empty" : value);
// Nobody counts cages.
export const unitName = ({ unit, index }) => (unit === "cage" ? "a cage" : `${unit} ${index}`);

// "r3c5" in a sentence of the server's, or alone.
export const spellCells = (text) => text.replace(/\br(\d+)c(\d+)\b/g, "row $1 column $2");
export const listCells = (names) => spellCells(all(names));

export function percent(chance) {
  if (chance < 0.01) return "<1%";
  return chance > 0.99 ? ">99%" : `${Math.round(100 * chance)}%`;
}
