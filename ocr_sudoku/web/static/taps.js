// A tap can open a panel, scroll, or bring the next question, so the second tap of a double tap
// lands on something that the user never saw. Such a tap is dropped.

const DOUBLE_TAP_MS = 500;
const DOUBLE_TAP_PIXELS = 24;

export function ignoreStrayTaps() {
  let first;
  let byMouse;
  addEventListener("pointerdown", ({ pointerType }) => (byMouse = pointerType === "mouse"), true);
  addEventListener(
    "click",
    (tap) => {
      if (!tap.detail) return; // a key, or a script
      const isSecond =
        first &&
        (byMouse ? tap.detail > 1 : tap.timeStamp - first.timeStamp < DOUBLE_TAP_MS) &&
        Math.hypot(tap.clientX - first.clientX, tap.clientY - first.clientY) < DOUBLE_TAP_PIXELS;
      const control = tap.target.closest("button, [role=gridcell]") ?? tap.target;
      if (isSecond && control !== first.control) {
        tap.preventDefault();
        tap.stopPropagation();
      } else {
        first = { control, timeStamp: tap.timeStamp, clientX: tap.clientX, clientY: tap.clientY };
      }
    },
    true,
  );
}
