import { lazy } from "../app/lazy.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";

/**
 * Holds the place of a part that the first paint does without, and gives way to it once its module has come.
 * @template T
 * @param {string} className sizes the place, so that nothing moves
 * @param {AbortSignal} signal the page's life
 * @param {() => Promise<T>} load
 * @param {(module: T) => HTMLElement[]} draw
 */
export function late(className, signal, load, draw) {
  const place = h("div", { class: `late ${className}` });
  lazy(load).then(
    (module) => signal.aborted || place.replaceWith(...draw(module)),
    () =>
      place.append(
        h("p", { class: "soft", role: "alert" }, "This part of the review did not load."),
        button("small", () => location.reload(), "Try again"),
      ),
  );
  return place;
}
