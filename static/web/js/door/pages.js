/** @import { Child } from "../ui/dom.js" */
/** @import { View } from "../net/types.js" */

import { dropPlayer } from "../app/identity.js";
import { setTitle } from "../app/router.js";
import { HAS_ABOUT, SITE_NAME } from "../state/site.js";
import { form, textInput } from "../ui/controls.js";
import { confirmDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";

/**
 * What a stranger sees at every address of a private site.
 * @param {(joinCode: string) => Promise<void>} enter
 * @param {string} [refusal] Why their invite did not let them in.
 */
export function doorPage(enter, refusal) {
  setTitle("Join");
  const input = textInput("Join code", {
    placeholder: "Join code",
    autocapitalize: "none",
    spellcheck: "false",
    enterkeyhint: "go",
    required: true,
  });
  input.setAttribute("autocorrect", "off");
  return page(
    ["Welcome to ", h("bdi", null, SITE_NAME)],
    refusal
      ? h("p", { role: "alert" }, refusal)
      : h(
          "p",
          { class: "soft" },
          "Friends race at solitaire here, in private. Enter the join code, or paste an invite link.",
        ),
    form("inline-form", () => enter(input.value), input, h("button", { class: "button primary" }, "Join")),
    h(
      "p",
      { class: "soft" },
      "Played here before? ",
      h("a", { href: "/recover" }, "Use your recovery code"),
      ".",
    ),
  );
}

/**
 * The banned see nothing of a private site, but what is kept about them is still theirs.
 * @param {() => void} onDeleted
 */
export function bannedPage(onDeleted) {
  setTitle("Banned");
  async function deleteMe() {
    const sure = await confirmDialog({
      title: "Delete your profile?",
      body: "Your name and record go for good, even if the ban is lifted.",
      confirm: "Delete for good",
      cancel: "Keep my profile",
    });
    if (!sure) return;
    await dropPlayer("/me");
    onDeleted();
  }
  return page(
    "A moderator has banned you",
    h("p", { class: "soft" }, "This site is private, so it is closed to you until they lift the ban."),
    form(
      "row",
      deleteMe,
      h("a", { class: "button solid", href: "/api/v1/me/data", download: "" }, "Download my data"),
      h("button", { class: "button" }, "Delete my profile"),
    ),
  );
}

/**
 * @param {Child} heading
 * @param {...Child} content
 * @returns {View}
 */
function page(heading, ...content) {
  const element = h(
    "div",
    { class: "page stack door" },
    h("section", { class: "felt on-felt stack" }, h("h1", null, heading), ...content),
    HAS_ABOUT && h("a", { class: "button quiet", href: "/about" }, "House rules and contact"),
  );
  return { element, destroy() {} };
}
