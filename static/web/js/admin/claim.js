/** @import { Me } from "../app/identity.js" */
/** @import { View } from "../net/types.js" */

import { chooseName } from "../app/identity.js";
import { navigate, setTitle } from "../app/router.js";
import { api } from "../net/api.js";
import { form, textInput } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { toast } from "../ui/toast.js";

/**
 * Where the operator's link leads. It works once, so it is spent by a press and not by being opened.
 * @param {Me} me
 * @param {string} code
 * @returns {View}
 */
export function claimPage({ player, name }, code) {
  setTitle("Become a moderator");
  const input = player ? null : textInput("Your name", { value: name });

  async function claim() {
    if (input) await chooseName(input.value || " ", `#code=${code}`);
    await api("POST", "/moderators", { code });
    navigate("/admin", { replace: true });
    toast("You are now a moderator");
  }

  const element = h(
    "div",
    { class: "page admin-claim" },
    h(
      "section",
      { class: "felt on-felt stack" },
      h("h1", null, "Become a moderator"),
      h(
        "p",
        { class: "soft" },
        "Moderators read reports, remove results, and rename or ban players. This link works once, and gives that role to ",
        player
          ? [h("b", null, h("bdi", null, name)), ", this browser’s player."]
          : "a new player in this browser.",
      ),
      form(
        "stack",
        claim,
        input && h("div", { class: "field" }, h("span", { "aria-hidden": true }, "Your name"), input),
        h("button", { class: "button primary large" }, "Become a moderator"),
      ),
    ),
  );
  return { element, destroy() {} };
}
