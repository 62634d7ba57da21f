/** @import { View } from "../net/types.js" */
import { withEachPlayer } from "../state/player.js";
import { h } from "../ui/dom.js";

/**
 * A view that is drawn afresh when the browser becomes another player, or none.
 * @param {(playerId: string | null) => View} create
 * @returns {View}
 */
export function perPlayer(create) {
  const element = h("div", { class: "per-player", tabindex: -1 });
  const destroy = withEachPlayer((playerId) => {
    const view = create(playerId);
    const focused = element.contains(document.activeElement);
    element.replaceChildren(view.element);
    if (focused) element.focus({ preventScroll: true });
    return view.destroy;
  });
  return { element, destroy };
}
