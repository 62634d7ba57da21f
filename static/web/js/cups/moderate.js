import { api } from "../net/api.js";
import { actionButton } from "../ui/action.js";
import { fill, h } from "../ui/dom.js";

/**
 * A moderator's switch for a cup whose title or description should not be seen.
 * @param {{ id: string, hidden?: boolean }} cup As the page opened.
 */
export function moderatorSwitch({ id, hidden = false }) {
  const words = h("p", { role: "status" });
  const control = actionButton("small", "", toggle);

  async function toggle() {
    await api("POST", `/admin/cups/${id}/hide`, { hidden: !hidden });
    hidden = !hidden;
    draw();
  }

  function draw() {
    fill(
      words,
      hidden
        ? "This cup is hidden: it is not listed, and its title and description are not shown."
        : "As a moderator, you can unlist this cup and hide its title and description.",
    );
    const label = hidden ? "Show cup" : "Hide cup";
    control.setAttribute("aria-label", label);
    fill(control, label);
  }

  draw();
  return h("div", { class: "banner standing" }, words, control);
}
