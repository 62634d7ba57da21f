import { api, codeOf } from "../net/api.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";

/**
 * Tells someone that this browser is no longer the player it was, and why. Resolves once they have read it.
 * @param {string} id
 * @param {string} name
 */
export async function explainSignOut(id, name) {
  const deleted = await api("GET", `/players/${id}`).then(
    () => false,
    (error) => codeOf(error) === "not_found",
  );
  const [title, why] = deleted
    ? ["Your profile was deleted", "That profile has since been deleted, perhaps from another device."]
    : [
        "This browser has lost your profile",
        "Cookies may have been cleared. A recovery code brings the profile back.",
      ];
  const carryOn = button("primary", () => dialog.close(), "Start afresh");
  const dialog = openDialog(
    title,
    h("p", { class: "soft" }, "You were playing here as ", h("b", null, h("bdi", null, name)), `. ${why}`),
    h(
      "div",
      { class: "dialog-actions" },
      !deleted && h("a", { class: "button", href: "/recover" }, "I have a code"),
      carryOn,
    ),
  );
  carryOn.focus();
  await new Promise((resolve) => dialog.addEventListener("close", resolve));
}
