/** @import { View } from "../net/types.js" */
import { whoAmI } from "../app/identity.js";
import { setTitle } from "../app/router.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { cupListPanel } from "./list.js";

/** @returns {Promise<View>} */
export async function createPage() {
  const { player } = await whoAmI();
  setTitle("Cups");
  const element = h(
    "div",
    { class: "page stack cup-page" },
    h(
      "header",
      { class: "cup-banner felt on-felt" },
      h(
        "div",
        null,
        h("h1", null, "Cups"),
        h(
          "p",
          { class: "soft" },
          "Several races with one table: together on the night, or each in your own time.",
        ),
      ),
      h("a", { class: "button primary large", href: "/cups/new" }, icon("trophy"), "Make a cup"),
    ),
    player && cupListPanel("Your cups", "/me/cups"),
    cupListPanel(
      "Public cups",
      "/cups",
      "None just now. A cup that you make public is listed here and on home.",
    ),
  );
  return { element, destroy() {} };
}
