/** @import { View } from "../net/types.js" */

/**
 * A view that can be drawn afresh where it stands.
 * @param {() => View} draw
 * @returns {View & { redraw(): void }}
 */
export function redrawable(draw) {
  let view = draw();
  return {
    get element() {
      return view.element;
    },
    redraw() {
      const old = view;
      const focused = old.element.contains(document.activeElement);
      old.destroy();
      view = draw();
      old.element.replaceWith(view.element);
      if (focused) document.querySelector("main")?.focus({ preventScroll: true });
    },
    destroy: () => view.destroy(),
  };
}
