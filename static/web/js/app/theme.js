import { getPref, onPref, setPref } from "../state/prefs.js";
import { fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

/** The switch between light and dark. Choosing what the system prefers goes back to following the system. */
export function themeSwitch() {
  const systemDark = matchMedia("(prefers-color-scheme: dark)");
  const isDark = () => (getPref("theme") === "system" ? systemDark.matches : getPref("theme") === "dark");
  const button = h("button", { type: "button", class: "button quiet square", onclick: flip });

  function flip() {
    const dark = !isDark();
    setPref("theme", dark === systemDark.matches ? "system" : dark ? "dark" : "light");
  }

  function apply() {
    document.documentElement.dataset.theme = getPref("theme");
    button.title = isDark() ? "Switch to the light theme" : "Switch to the dark theme";
    button.setAttribute("aria-label", button.title);
    fill(button, icon(isDark() ? "sun" : "moon"));
  }

  onPref("theme", apply);
  systemDark.addEventListener("change", apply);
  apply();
  return button;
}
