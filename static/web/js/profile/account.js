/** @import { Me } from "../app/identity.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Player } from "../net/types.js" */

import { openRecovery } from "../account/recovery-code.js";
import { chooseName, dropPlayer } from "../app/identity.js";
import { navigate } from "../app/router.js";
import { explain } from "../net/api.js";
import { button, form, textInput } from "../ui/controls.js";
import { confirmDialog, openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { icon, strokeIcon } from "../ui/icons.js";
import { toast } from "../ui/toast.js";

const KEY = "M11.5 15.5a4 4 0 1 1-8 0 4 4 0 0 1 8 0m-1.2-2.8L20 3m-3.5 3.5 3 3";
const DOWNLOAD = "M12 4v11m-4-4 4 4 4-4M5 20h14";
const BIN = "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13m-8 4v5m4-5v5";

/**
 * What a player can do about their own identity.
 * @param {Me} me
 */
export function accountPanel({ hasRecoveryCode, moderator }) {
  const made = h(
    "p",
    { class: "note", hidden: !hasRecoveryCode },
    icon("check"),
    "You have made a recovery code.",
  );
  const getCode = () =>
    openRecovery(() => {
      made.hidden = false;
    });
  /** @type {(text: string, ...controls: Child[]) => HTMLElement} */
  const part = (text, ...controls) =>
    h("div", { class: "account-part" }, h("p", { class: "soft" }, text), ...controls);
  return h(
    "section",
    { class: "panel profile-account" },
    h("h2", null, "Your profile"),
    part(
      "There is no password. A recovery code takes you to another device, or back here if this browser’s cookies are cleared.",
      made,
      button("solid", getCode, strokeIcon(KEY), "Get a recovery code"),
      h("a", { class: "button quiet", href: "/recover" }, "I have a code"),
    ),
    part(
      "Everything kept about you is yours to take, or to remove.",
      h(
        "a",
        { class: "button", href: "/api/v1/me/data", download: "" },
        strokeIcon(DOWNLOAD),
        "Download my data",
      ),
      button("quiet danger", () => deleteMe(moderator), strokeIcon(BIN), "Delete my profile"),
    ),
  );
}

/**
 * @param {string} name
 * @param {(player: Player) => void} onRenamed
 */
export function openRename(name, onRenamed) {
  const input = textInput("Your name", { value: name, autofocus: true });
  async function save() {
    const player = await chooseName(input.value || " ");
    dialog.close();
    onRenamed(player);
    toast(`You are now ${player.name}`);
  }
  const dialog = openDialog(
    "Change your name",
    form("inline-form", save, input, h("button", { class: "button solid" }, "Save")),
  );
  input.select();
}

async function deleteMe(moderator = false) {
  const sure = await confirmDialog({
    title: "Delete your profile?",
    body:
      (moderator ? "You are a moderator. If you are the only one, name another first. " : "") +
      "Your name, statistics, ratings, friends and places on the leaderboards go for good, and past races will show “Deleted player”. " +
      "Your rooms pass to others. Your cups stop repeating, and any that nobody has raced are cancelled.",
    confirm: "Delete for good",
    cancel: "Keep my profile",
  });
  if (!sure) return;
  try {
    await dropPlayer("/me");
    navigate("/", { replace: true });
    toast("Your profile has been deleted");
  } catch (error) {
    toast(explain(error));
  }
}
