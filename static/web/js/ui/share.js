import { copy } from "./clipboard.js";
import { button } from "./controls.js";
import { icon } from "./icons.js";

/**
 * Opens the browser's share sheet. If it refuses, copies the link, or the text where there is no link.
 * @param {ShareData} data
 * @param {string} what Such as "Invite link".
 */
export function shareOrCopy(data, what) {
  return navigator.share(data).catch((error) => {
    if (error.name !== "AbortError") copy(data.url ?? data.text ?? "", what);
  });
}

/**
 * Buttons that copy a link and, where the browser can, share it.
 * @param {() => string} url
 * @param {string} what Such as "Invite link".
 * @param {string} title Goes with a shared link.
 */
export function sendButtons(url, what, title) {
  const share = () => shareOrCopy({ title, url: url() }, what);
  return [
    button("solid", () => copy(url(), what), icon("copy"), "Copy link"),
    "share" in navigator && button("", share, icon("share"), "Share"),
  ];
}
