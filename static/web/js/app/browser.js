/**
 * Whether this browser has all that the client needs and the bundler cannot supply. The last of these to arrive
 * were container queries in iOS 16, `toSorted` in Chrome 110 and Samsung Internet 21, and `:has()` in Firefox 121.
 */
export function browserIsSupported() {
  return "toSorted" in [] && CSS.supports("(container-type: size) and selector(:has(a))");
}

/** False if the stylesheet did not arrive. */
export function stylesArrived() {
  return getComputedStyle(document.documentElement).getPropertyValue("--paper") !== "";
}
