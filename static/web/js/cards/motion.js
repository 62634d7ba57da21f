// Every animation is decoration: the page is already in its final state when one begins.

const reduced = matchMedia("(prefers-reduced-motion: reduce)");

export const EASE = "cubic-bezier(0.2, 0.8, 0.2, 1)";

/**
 * Animates an element, or with reduced motion finishes at once.
 * @param {Element} element
 * @param {Keyframe[] | PropertyIndexedKeyframes} keyframes
 * @param {number} duration
 * @param {KeyframeAnimationOptions} [options]
 */
export function animate(element, keyframes, duration, options) {
  return element.animate(keyframes, reduced.matches ? 0 : { duration, easing: EASE, ...options });
}

/** @param {Element} element */
export function shake(element) {
  const transform = [0, -7, 6, -4, 2, 0].map((x) => `translateX(${x}%)`);
  animate(element, { transform }, 280, { easing: "linear", composite: "add" });
}

/** @param {Element} element */
export function pop(element) {
  animate(element, { scale: [1.35, 1] }, 360);
}
