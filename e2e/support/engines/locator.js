import assert from "node:assert/strict";
import { eventually } from "../wait.js";

/** Writes a value as JavaScript. */
export const literal = (value) => (value instanceof RegExp ? String(value) : String(JSON.stringify(value)));

/** The part of Playwright's Locator that the tests use in every engine. Names always match exactly. */
export class Locator {
  #driver;
  #source;

  /** `source` is an expression for the elements, in terms of `roots`. */
  constructor(driver, source = "roots") {
    this.#driver = driver;
    this.#source = source;
  }

  locator(selector) {
    return this.#then("css", literal(selector));
  }

  getByRole(role, { name } = {}) {
    return this.#then("role", literal(role), literal(name));
  }

  getByText(text, { exact } = {}) {
    return this.#then("text", literal(text), literal(exact));
  }

  filter({ has, hasText }) {
    return has ? this.#then("has", `(roots) => ${has.#source}`) : this.#then("hasText", literal(hasText));
  }

  or(other) {
    return this.#then("or", other.#source);
  }

  nth(index) {
    return this.#then("nth", index);
  }

  first() {
    return this.nth(0);
  }

  async evaluateAll(read, arg) {
    const elements = `((roots) => ${this.#source})([document.documentElement])`;
    return this.#driver.evaluate(`(${read})(${elements}, ${literal(arg)})`).catch((error) => {
      throw new Error(`${this.#source}: ${error.message}`);
    });
  }

  /** Waits for there to be exactly one element, and reads it. */
  evaluate(read, arg) {
    return eventually(() => this.#readOne(read, arg));
  }

  count() {
    return this.evaluateAll((all) => all.length);
  }

  allTextContents() {
    return this.evaluateAll((all) => all.map((one) => one.textContent));
  }

  innerText() {
    // biome-ignore lint/performance/useDomNodeTextContent: tests read the text as it is rendered.
    return this.evaluate((one) => one.innerText);
  }

  isVisible() {
    return this.evaluateAll((all) =>
      all.some((one) => {
        const { width, height } = one.getBoundingClientRect();
        return width * height > 0 && getComputedStyle(one).visibility === "visible";
      }),
    );
  }

  waitFor({ state = "visible" } = {}) {
    return eventually(async () =>
      assert.equal(await this.isVisible(), state === "visible", `${this.#source} is not ${state}`),
    );
  }

  /** Clicks with the browser's own pointer. */
  click() {
    return eventually(async () => {
      await this.#driver.click(await this.#readOne((one) => globalThis.e2eAim.at(one)));
      assert.ok(await this.#driver.evaluate("e2eAim.landed()"), `${this.#source} is covered or moving`);
    });
  }

  #readOne(read, arg) {
    const readOnlyOne = `(all, arg) => {
      if (all.length !== 1) throw new Error("found " + all.length + " elements");
      return (${read})(all[0], arg);
    }`;
    return this.evaluateAll(readOnlyOne, arg);
  }

  #then(step, ...args) {
    return new Locator(this.#driver, `e2eQueries.${step}(${[this.#source, ...args].join(", ")})`);
  }
}
