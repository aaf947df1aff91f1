// Points and quadrilaterals in the picture's pixels. Corners start at r1c1 and go along row 1.

export const distance = ([x1, y1], [x2, y2]) => Math.hypot(x2 - x1, y2 - y1);
export const between = (from, to, share) =>
  from.map((start, axis) => start + share * (to[axis] - start));
export const widthOf = (corners) => (corners ? distance(corners[0], corners[1]) : 0);

// The point so far across and down a grid, in shares of its side.
export const pointIn = ([a, b, c, d], across, down) =>
  between(between(a, b, across), between(d, c, across), down);
export const centreOf = (corners) => pointIn(corners, 0.5, 0.5);

export function overlap(first, second) {
  return (
    distance(centreOf(first), centreOf(second)) < Math.max(widthOf(first), widthOf(second)) / 2
  );
}
