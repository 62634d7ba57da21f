/** How much larger than usual the browser's font has been set, for what is drawn in pixels. It is at least 1. */
export function textScale() {
  return Math.max(1, Number.parseFloat(getComputedStyle(document.documentElement).fontSize) / 16);
}
