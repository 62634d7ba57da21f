import { chooseName, withInvite } from "../app/identity.js";
import { api } from "../net/api.js";
import { fullURL, SITE_NAME } from "../state/site.js";
import { form, textInput } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { sendButtons } from "../ui/share.js";

/**
 * The link by which people ask to be the player's friend, with the ways to send it.
 * @param {string} playerId
 */
export function personalLink(playerId) {
  /** @type {HTMLInputElement} */
  const field = textInput("Your friend link", {
    value: withInvite(fullURL(`/friends/add/${playerId}`)),
    readonly: true,
    onfocus: () => field.select(),
  });
  // The server knows the site's public address. Without its answer, this page's own will do.
  api("GET", "/me/friends").then(
    ({ link }) => (field.value = link),
    () => {},
  );
  const buttons = sendButtons(() => field.value, "Friend link", `Be my friend on ${SITE_NAME}`);
  return h("div", { class: "personal-link" }, field, buttons);
}

/**
 * Makes a player of a newcomer, under a name that their friend will recognise.
 * @param {string} suggestedName
 * @param {string} label Of the button.
 * @param {() => Promise<unknown>} [next] Runs once they are a player.
 */
export function newcomerForm(suggestedName, label, next) {
  const input = textInput("Your name", { value: suggestedName, onfocus: () => input.select() });
  async function submit() {
    await chooseName(input.value || " ");
    await next?.();
  }
  return h(
    "div",
    { class: "stack newcomer" },
    form(
      "inline-form",
      submit,
      h("label", { class: "field" }, h("span", null, "Your name"), input),
      h("button", { class: "button primary" }, label),
    ),
    h(
      "p",
      { class: "soft" },
      "There is no sign-up. Played here before? ",
      h("a", { href: "/recover" }, "Use your recovery code"),
      ".",
    ),
  );
}
