/** @import { Player, View } from "../net/types.js" */

import { whoAmI } from "../app/identity.js";
import { navigate, setTitle } from "../app/router.js";
import { api } from "../net/api.js";
import { form, textInput } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { toast } from "../ui/toast.js";

/**
 * Takes a recovery code. It is also where a visitor with no profile lands when they ask for theirs.
 * @returns {Promise<View>}
 */
export async function createPage() {
  const { player: current } = await whoAmI();
  setTitle("Recover your profile");
  const input = textInput("Recovery code", {
    placeholder: "Recovery code",
    autocapitalize: "characters",
    spellcheck: "false",
    enterkeyhint: "go",
    required: true,
  });

  async function recover() {
    /** @type {{ player: Player }} */
    const { player } = await api("POST", "/sessions", { recoveryCode: input.value.trim() });
    navigate(`/players/${player.id}`, { replace: true });
    toast(`Welcome back, ${player.name}`);
  }

  const element = h(
    "div",
    { class: "page stack recover" },
    h(
      "section",
      { class: "felt on-felt stack" },
      h("h1", null, "Played here before?"),
      h(
        "p",
        { class: "soft" },
        "Enter the recovery code from your profile to bring your name and record to this device.",
      ),
      form("inline-form", recover, input, h("button", { class: "button solid" }, "Recover")),
      current && replacing(current),
    ),
    !current &&
      h(
        "section",
        { class: "panel stack" },
        h("h2", null, "New here?"),
        h(
          "p",
          { class: "soft" },
          "There is nothing to sign up for. Your profile begins with your first game.",
        ),
        h("a", { class: "button primary", href: "/" }, "Find a race"),
      ),
  );
  return { element, destroy() {} };
}

/** @param {Player} player */
function replacing({ id, name }) {
  return h(
    "p",
    { class: "note warn" },
    icon("warning"),
    h(
      "span",
      null,
      "This browser will stop being ",
      h("a", { href: `/players/${id}` }, h("bdi", null, name)),
      ". To keep that profile too, get its recovery code first.",
    ),
  );
}
