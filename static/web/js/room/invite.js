/** @import { Visit } from "../net/types.js" */
import { showFriendPicker } from "../friends/dialogs.js";
import { button, textInput } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { loopbackNote } from "../ui/loopback-note.js";
import { sendButtons } from "../ui/share.js";
import { opening } from "./load-extras.js";

/** @param {Visit} visit */
export function invitePanel(visit) {
  const qr = button("square", openInvite(visit), icon("qr"));
  qr.title = "Show QR code";
  qr.setAttribute("aria-label", qr.title);
  const pick = button("small", () => showFriendPicker(visit.session), "Choose");
  pick.setAttribute("aria-label", "Choose from my friends");
  return h(
    "section",
    { class: "panel invite" },
    h("header", null, h("h2", null, "Invite friends"), visit.session.me && pick),
    codeTiles(visit.session.code),
    linkField(visit.inviteUrl),
    h("div", { class: "invite-actions" }, inviteButtons(visit.inviteUrl), qr),
    loopbackNote(visit.inviteUrl),
  );
}

/**
 * Makes the handler of a button that shows every way to invite someone.
 * @param {Visit} visit
 */
export function openInvite(visit) {
  return opening(({ openInviteDialog }) => openInviteDialog(visit));
}

/**
 * Makes the handler of a button that hands out the link of the room's big screen.
 * @param {Visit["session"]} session
 */
export function openBigScreen({ code }) {
  return opening(({ openScreenDialog }) => openScreenDialog(`/rooms/${code}`));
}

/** @param {string} code */
export function codeTiles(code) {
  const characters = [...code];
  return h(
    "p",
    { class: "code-tiles", translate: "no", role: "img", "aria-label": `Room code ${characters.join(" ")}` },
    characters.map((character) => h("span", null, character)),
  );
}

/** @param {string} url */
function linkField(url) {
  /** @type {HTMLInputElement} */
  const field = textInput("Invite link", { value: url, readonly: true, onfocus: () => field.select() });
  return field;
}

/** @param {string} url */
export function inviteButtons(url) {
  return sendButtons(() => url, "Invite link", "Race me at solitaire");
}
