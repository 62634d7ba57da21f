import { api, explain } from "../net/api.js";
import { copy } from "../ui/clipboard.js";
import { button, textInput, toggle } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { loopbackNote } from "../ui/loopback-note.js";
import { toast } from "../ui/toast.js";

/** @typedef {{ id: string, url: string, showsInvite: boolean, mayEdit: boolean }} ScreenLink */

/**
 * Hands out the link of a big screen.
 * @param {string} subject "/rooms/CODE" or "/cups/ID".
 */
export async function openScreenDialog(subject) {
  /** @type {(body?: { showsInvite: boolean }) => Promise<ScreenLink>} */
  const ask = (body) => api("POST", `${subject}/screen`, body ?? {});
  const link = await ask().catch((error) => void toast(explain(error)));
  if (!link || document.querySelector("dialog[open]")) return;

  /** @type {HTMLInputElement} */
  const field = textInput("Big screen link", {
    value: link.url,
    readonly: true,
    onfocus: () => field.select(),
  });
  const invite = toggle(
    "Show the QR code",
    "Anyone who sees the screen can then join. It changes on the screen at once.",
    link.showsInvite,
    (showsInvite) =>
      ask({ showsInvite }).catch((error) => {
        /** @type {HTMLInputElement} */ (invite.querySelector("input")).checked = !showsInvite;
        toast(explain(error));
      }),
  );
  openDialog(
    "Big screen",
    h(
      "p",
      { class: "soft" },
      "For a TV or a projector. It follows every race by itself, and its link only watches. A stream gets just the track, on a transparent page.",
    ),
    field,
    h(
      "div",
      { class: "dialog-actions" },
      h("a", { class: "button solid", href: `/screen/${link.id}`, target: "_blank" }, icon("screen"), "Open"),
      button("", () => copy(link.url, "Big screen link"), icon("copy"), "Copy link"),
    ),
    loopbackNote(link.url),
    link.mayEdit && h("div", { class: "choices" }, invite),
    button("quiet small", () => copy(`${link.url}?stream=1`, "Stream link"), "Copy a link for a stream"),
  );
}
