/** @import { Child, Props } from "../ui/dom.js" */
/** @import { Draft } from "./draft.js" */
import { segmented, select, textInput, toggle } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { syncList } from "../ui/list.js";

/**
 * The names of the draft's fields that hold a T.
 * @template T
 * @typedef {{ [K in keyof Draft]: Draft[K] extends T ? K : never }[keyof Draft]} Holding
 */

/** @typedef {ReturnType<typeof createControls>} Controls */

/**
 * The control carries its own accessible name, so the caption is for the eye only.
 * @param {string} caption
 * @param {...Child} children
 */
export function field(caption, ...children) {
  return h("div", { class: "field" }, h("span", { "aria-hidden": true }, caption), ...children);
}

/**
 * Makes controls that write to a draft.
 * @param {Draft} draft
 * @param {() => void} onChange
 */
export function createControls(draft, onChange) {
  /** @type {(() => void)[]} */
  const redraws = [];

  /** @param {Partial<Draft>} changes */
  function set(changes) {
    Object.assign(draft, changes);
    for (const redraw of redraws) redraw();
    onChange();
  }

  return {
    draft,
    set,

    /**
     * A part of the form that is drawn again when the fields that shape it change, and only then. It cannot hold another.
     * @param {() => unknown} shape
     * @param {() => Child} draw
     */
    part(shape, draw) {
      const element = h("div", { class: "cup-form-part" });
      const redraw = () => syncList(element, [{ key: "part", shape: shape() }], () => h("div", null, draw()));
      redraws.push(redraw);
      redraw();
      return element;
    },

    /** @type {(name: Holding<string>, label: string, props?: Props) => HTMLElement} */
    text(name, label, props) {
      const input = textInput(label, { value: draft[name], ...props });
      input.addEventListener("input", () => set({ [name]: input.value }));
      return field(label, input);
    },

    /** @type {(name: Holding<string>, label: string, options: [string, string][]) => HTMLElement} */
    choice: (name, label, options) =>
      field(
        label,
        select(label, options, draft[name], (value) => set({ [name]: value })),
      ),

    /** @type {(name: Holding<number>, label: string, usual: number[], say: (n: number) => string, shown?: number) => HTMLElement} */
    number(name, label, usual, say, shown = draft[name]) {
      const values = usual.includes(shown) ? usual : [...usual, shown].sort((a, b) => a - b);
      /** @type {[string, string][]} */
      const options = values.map((n) => [String(n), say(n)]);
      return field(
        label,
        select(label, options, String(shown), (n) => set({ [name]: Number(n) })),
      );
    },

    /** @type {(name: Holding<boolean>, label: string, help: string) => HTMLElement} */
    toggle: (name, label, help) => toggle(label, help, draft[name], (on) => set({ [name]: on })),

    /** @type {(name: Holding<boolean>, label: string, no: string, yes: string) => HTMLElement} */
    either(name, label, no, yes) {
      /** @type {[string, string][]} */
      const options = [
        ["false", no],
        ["true", yes],
      ];
      return field(
        label,
        segmented(label, options, String(draft[name]), (value) => set({ [name]: value === "true" })),
      );
    },
  };
}
