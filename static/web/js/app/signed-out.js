import { api, codeOf } from "../net/api.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";

/**
 * Tells someone that this browser is no longer the player it was, and why.
 * @param {string} id
 * @param {string} name
 * @param {boolean} remotely Whether it is known to have been signed out by another device.
 * @returns {Promise<"afresh" | "recover">} What they chose to do about it.
 */
export async function explainSignOut(id, name, remotely) {
  const deleted = await api("GET", `/players/${id}`).then(
    () => false,
    (error) => codeOf(error) === "not_found",
  );
  const [title, why] = deleted
    ? ["Your profile was deleted", "That profile has since been deleted, perhaps from another device."]
    : remotely
      ? [
          "This device was signed out",
          "Another of your devices signed it out. A recovery code signs it in again.",
        ]
      : [
          "This browser has lost your profile",
          "Cookies may have been cleared or blocked, or another device signed it out. A recovery code brings the profile back.",
        ];
  const carryOn = button("primary", () => dialog.close(), "Start afresh");
  const dialog = openDialog(
    title,
    h("p", { class: "soft" }, "You were playing here as ", h("b", null, h("bdi", null, name)), `. ${why}`),
    h(
      "div",
      { class: "dialog-actions" },
      !deleted &&
        h(
          "a",
          { class: "button", href: "/recover", onclick: () => dialog.close("recover") },
          "I have a code",
        ),
      carryOn,
    ),
  );
  carryOn.focus();
  await new Promise((resolve) => dialog.addEventListener("close", resolve));
  return dialog.returnValue === "recover" ? "recover" : "afresh";
}
