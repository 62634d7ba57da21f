/** @import { IconName } from "../ui/icons.js" */

import { replaceAddress } from "../app/history.js";
import { currentPath } from "../state/site.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

const SHOWN_MS = 5000;

/**
 * A display's own choices, which its address keeps. They and the pointer show only while someone is at it.
 * @param {{ chat: boolean, cards: boolean } | null} options Null with no room, and so no chat or cards.
 * @param {() => void} onChange
 * @param {AbortSignal} signal
 */
export function createControls(options, onChange, signal) {
  /** @type {(name: "chat" | "cards", symbol: IconName, label: string) => HTMLElement | null} */
  const choice = (name, symbol, label) => {
    if (!options) return null;
    const flip = () => {
      options[name] = !options[name];
      control.ariaPressed = String(options[name]);
      const address = new URL(location.href);
      if (options[name]) address.searchParams.delete(name);
      else address.searchParams.set(name, "0");
      replaceAddress(currentPath() + address.search);
      onChange();
    };
    const control = button("", flip, icon(symbol), label);
    control.ariaPressed = String(options[name]);
    return control;
  };

  const fullScreen = () =>
    document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
  const element = h(
    "div",
    { class: "wall-controls", role: "group", "aria-label": "This display" },
    !navigator.wakeLock &&
      h("small", null, "This browser cannot keep the display awake here. Turn off its sleep timer."),
    choice("chat", "chat", "Chat"),
    choice("cards", "card", "Cards"),
    document.fullscreenEnabled && button("", fullScreen, icon("expand"), "Full screen"),
    h("a", { class: "button", href: "/" }, icon("leave"), "Home"),
  );

  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let idle;
  function wake() {
    element.classList.remove("idle");
    clearTimeout(idle);
    idle = setTimeout(() => element.classList.add("idle"), SHOWN_MS);
  }
  for (const type of ["pointermove", "pointerdown", "keydown"]) addEventListener(type, wake, { signal });
  wake();
  return element;
}
