import { api } from "../net/api.js";
import { ROOT } from "../state/site.js";
import { copy } from "../ui/clipboard.js";
import { button, form } from "../ui/controls.js";
import { holdOpen, openDialog } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

/** @param {() => void} onMade */
export function openRecovery(onMade) {
  const body = h("div", { class: "stack" });

  async function make() {
    /** @type {{ recoveryCode: string }} */
    const { recoveryCode } = await api("POST", "/me/recovery-code");
    const copier = button("solid", () => copy(recoveryCode, "Recovery code"), icon("copy"), "Copy code");
    fill(
      body,
      h("code", { class: "recovery-code" }, recoveryCode),
      h(
        "p",
        { class: "soft" },
        "On the other device, enter it at ",
        h("b", null, `${location.host}${ROOT}/recover`),
        ".",
      ),
      h("p", { class: "note warn" }, icon("warning"), "Keep it somewhere safe now. It is not shown again."),
      copier,
    );
    holdOpen(dialog);
    copier.focus();
    onMade();
  }

  fill(
    body,
    h("p", { class: "soft" }, "Whoever has the code can play as you. Making one cancels any earlier code."),
    form(
      "",
      make,
      h("div", { class: "dialog-actions" }, h("button", { class: "button primary" }, "Make a code")),
    ),
  );
  const dialog = openDialog("Recovery code", body);
}
