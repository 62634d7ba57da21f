/** @import { Me } from "../app/identity.js" */
import { chooseName } from "../app/identity.js";
import { explain } from "../net/api.js";
import { announce } from "../ui/announce.js";
import { button, form, iconButton, textInput } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { toast } from "../ui/toast.js";

/**
 * The player's name, which turns into a field when pressed, unless a moderator has ruled that out.
 * @param {Me} me
 */
export function createNameField({ name, nameLocked, banned }) {
  const element = h("div", { class: "name-field" });
  /** @type {HTMLInputElement | null} */
  let input = null;

  function rest() {
    input = null;
    const shown = h("bdi", { class: "clip" }, name);
    const change = button("quiet small", edit, shown, icon("edit"));
    change.setAttribute("aria-label", `Change name: ${name}`);
    fill(element, h("span", { class: "soft" }, "Playing as"), nameLocked || banned ? shown : change);
    return change;
  }

  function edit() {
    const cancel = () => rest().focus();
    input = textInput("Your name", {
      value: name,
      placeholder: "Your name",
      onkeydown: ({ key }) => key === "Escape" && cancel(),
    });
    const submit = h("button", { class: "button solid" }, "Save");
    fill(element, form("inline-form", save, input, submit, iconButton("close", "Keep this name", cancel)));
    input.focus();
    input.select();
  }

  /** Stores whatever is in the open field, so that a name typed but not confirmed is not lost by playing. */
  async function save() {
    if (!input) return;
    if (input.value !== name) {
      ({ name } = await chooseName(input.value || " "));
      announce(`You are now ${name}`);
    }
    rest().focus();
  }

  /**
   * Following a link saves it too. A name that is refused keeps the player here, with the reason.
   * @param {MouseEvent} click
   */
  function saveBeforeLink(click) {
    const link = /** @type {Element} */ (click.target).closest("a");
    if (!link || !input || input.value === name || click.ctrlKey || click.metaKey) return;
    click.preventDefault();
    save().then(
      () => link.click(),
      (error) => toast(explain(error)),
    );
  }

  addEventListener("click", saveBeforeLink, true);
  rest();
  return { element, save, destroy: () => removeEventListener("click", saveBeforeLink, true) };
}
