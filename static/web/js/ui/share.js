import { copy } from "./clipboard.js";
import { button } from "./controls.js";
import { icon } from "./icons.js";

/**
 * Buttons that copy a link and, where the browser can, share it.
 * @param {() => string} url
 * @param {string} what Such as "Invite link".
 * @param {string} title Goes with a shared link.
 */
export function sendButtons(url, what, title) {
  const share = () =>
    navigator.share({ title, url: url() }).catch((error) => {
      if (error.name !== "AbortError") copy(url(), what);
    });
  return [
    button("solid", () => copy(url(), what), icon("copy"), "Copy link"),
    "share" in navigator && button("", share, icon("share"), "Share"),
  ];
}
