/** @import { View } from "../net/types.js" */

import { setTitle } from "../app/router.js";
import { ApiError } from "../net/api.js";
import { SITE_NAME, withRoot } from "../state/site.js";
import { h } from "../ui/dom.js";

/**
 * The operator's house rules and contact.
 * @returns {Promise<View>}
 */
export async function createPage() {
  const response = await fetch(withRoot("/about.html")).catch(() => null);
  const html = response?.ok && (await response.text().catch(() => ""));
  if (!html) throw new ApiError("offline", "The server did not send it.");
  setTitle("About");
  // The server made it from Markdown, and escaped any markup in that.
  const { body } = new DOMParser().parseFromString(html, "text/html");
  for (const block of body.children) block.setAttribute("dir", "auto");
  const element = h(
    "div",
    { class: "page about stack" },
    h("h1", null, "About ", h("bdi", null, SITE_NAME)),
    h("div", { class: "panel" }, ...body.children),
    h("p", { class: "note" }, "This site runs Impatience, open-source solitaire racing."),
  );
  return { element, destroy() {} };
}
