/** @import { Visit } from "../net/types.js" */
import { showFriendPicker } from "../friends/dialogs.js";
import { copy } from "../ui/clipboard.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { loopbackNote } from "../ui/loopback-note.js";
import { codeTiles, inviteButtons, openBigScreen } from "./invite.js";

/** @param {Visit} visit */
export function openInviteDialog({ session, inviteUrl }) {
  const { code } = session;
  const watchUrl = inviteUrl.replace(/\/r\/(?=[^/]+$)/, "/watch/");
  const toBigScreen = () => {
    dialog.close();
    openBigScreen(session)();
  };
  const dialog = openDialog(
    "Invite friends",
    h("img", {
      class: "qr",
      src: `/api/v1/rooms/${code}/qr.svg`,
      alt: "QR code of the invite link",
      width: 200,
      height: 200,
    }),
    codeTiles(code),
    h("div", { class: "invite-actions" }, inviteButtons(inviteUrl)),
    session.me && button("", () => showFriendPicker(session), icon("people"), "Choose from my friends"),
    button("quiet small", () => copy(watchUrl, "Watch link"), icon("eye"), "Copy a link for watching"),
    button("quiet small", toBigScreen, icon("screen"), "Put it on a big screen"),
    loopbackNote(inviteUrl),
  );
}
