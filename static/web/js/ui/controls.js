/** @import { Child, Props } from "./dom.js" */
/** @import { IconName } from "./icons.js" */
import { explain } from "../net/api.js";
import { h, setText } from "./dom.js";
import { icon } from "./icons.js";
import { isComposing } from "./keyboard.js";

let lastId = 0;

/**
 * @param {string} variants Classes beside "button".
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {...Child} children
 */
export function button(variants, onclick, ...children) {
  return h("button", { type: "button", class: `button ${variants}`, onclick }, ...children);
}

/**
 * @param {IconName} symbol
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} onclick
 */
export function iconButton(symbol, label, onclick) {
  const props = {
    type: "button",
    class: "button quiet small square",
    "aria-label": label,
    title: label,
    onclick,
  };
  return h("button", props, icon(symbol));
}

/**
 * Radio buttons drawn as one segmented control.
 * @param {string} label
 * @param {[value: string, content: Child][]} options
 * @param {string} chosen
 * @param {(value: string) => void} onChoose
 */
export function segmented(label, options, chosen, onChoose) {
  const name = `choice-${++lastId}`;
  return h(
    "div",
    { class: "segmented", role: "radiogroup", "aria-label": label },
    options.map(([value, content]) =>
      h(
        "label",
        null,
        h("input", {
          type: "radio",
          name,
          value,
          checked: value === chosen,
          onchange: () => onChoose(value),
        }),
        content,
      ),
    ),
  );
}

/**
 * @param {string} label
 * @param {[value: string, text: string][]} options
 * @param {string} chosen
 * @param {(value: string) => void} onChoose
 */
export function select(label, options, chosen, onChoose) {
  /** @type {HTMLSelectElement} */
  const control = h(
    "select",
    { "aria-label": label, onchange: () => onChoose(control.value) },
    options.map(([value, text]) => h("option", { value, selected: value === chosen }, text)),
  );
  return h("span", { class: "select" }, control);
}

/**
 * @param {string} label
 * @param {string} help
 * @param {boolean} checked
 * @param {(checked: boolean) => void} onChange
 */
export function toggle(label, help, checked, onChange) {
  const id = `help-${++lastId}`;
  /** @type {HTMLInputElement} */
  const input = h("input", {
    type: "checkbox",
    role: "switch",
    checked,
    "aria-label": label,
    "aria-describedby": id,
    onchange: () => onChange(input.checked),
  });
  return h(
    "label",
    { class: "toggle" },
    h("span", null, h("b", null, label), h("small", { id }, help)),
    input,
  );
}

/**
 * A text field. Keys that its input method is using reach no handler, its own or the page's.
 * @param {string} label
 * @param {Props} [props]
 */
export function textInput(label, props) {
  const input = h("input", {
    class: "input",
    type: "text",
    autocomplete: "off",
    "aria-label": label,
    ...props,
  });
  input.addEventListener("keydown", keepForInputMethod, { capture: true });
  return input;
}

/** @param {KeyboardEvent} event */
function keepForInputMethod(event) {
  if (!isComposing(event)) return;
  event.stopImmediatePropagation();
  // The browser itself would close a dialog round the field.
  if (event.key === "Escape") event.preventDefault();
}

/**
 * A form that submits once at a time and shows, under its fields, why a submission failed.
 * @param {string} className
 * @param {() => unknown} submit
 * @param {...Child} children
 */
export function form(className, submit, ...children) {
  const problem = h("p", { class: "problem", role: "alert" });
  const element = h("form", { class: className, oninput: () => setText(problem, "") }, ...children, problem);
  let busy = false;
  element.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (busy) return;
    busy = true;
    setText(problem, "");
    try {
      await submit();
    } catch (error) {
      setText(problem, explain(error));
      problem.scrollIntoView({ block: "nearest" });
    }
    busy = false;
  });
  return element;
}
