/** @import { Challenge } from "./types.js" */

import { isOneAttempt } from "../net/traits.js";
import { copy } from "../ui/clipboard.js";
import { button, textInput } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { loopbackNote } from "../ui/loopback-note.js";
import { shareOrCopy } from "../ui/share.js";

/**
 * The link, and the ways to send it.
 * @param {Challenge} challenge
 * @param {{ title: string, boast: () => string, onShare: () => void }} terms
 */
export function sharePanel({ url, mode, closedUntil }, { title, boast, onShare }) {
  // Each of these needs the press itself, so nothing is awaited before it.
  const copyLink = () => {
    copy(url, "Challenge link");
    onShare();
  };
  const share = () => {
    shareOrCopy({ title: "Race my ghost at solitaire", text: boast(), url }, "Challenge link");
    onShare();
  };
  /** @type {HTMLInputElement} */
  const field = textInput("Challenge link", {
    value: url,
    readonly: true,
    onfocus: () => field.select(),
    oncopy: onShare,
  });

  const element = h(
    "section",
    { class: "panel challenge-share" },
    h("h2", null, title),
    h(
      "p",
      { class: "soft" },
      `Anyone with the link can race this ghost, ${closedUntil || isOneAttempt(mode) ? "once its deal is open to them" : "whenever they like"}. It gives away no cards.`,
    ),
    field,
    h(
      "div",
      { class: "row" },
      button("solid", copyLink, icon("copy"), "Copy link"),
      "share" in navigator && button("", share, icon("share"), "Share"),
    ),
    loopbackNote(url),
  );
  return { element, send: "share" in navigator ? share : copyLink };
}
