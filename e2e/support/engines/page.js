// Playwright drives only its own builds of Firefox and WebKit. This gives the system's browsers the part of its
// interface that Player and Screen use, so that one scenario and one set of selectors serve every engine.
import { EventEmitter } from "node:events";
import { writeFile } from "node:fs/promises";
import { Locator, literal } from "./locator.js";

/**
 * All that an engine has to provide: one tab, with cookies and storage of its own.
 * @typedef {object} Driver
 * @property {(url: string) => Promise<unknown>} goto
 * @property {() => Promise<unknown>} reload
 * @property {(expression: string) => Promise<unknown>} evaluate
 * @property {(point: { x: number, y: number }) => Promise<unknown>} click
 * @property {(viewport: { width: number, height: number }) => Promise<unknown>} resize
 * @property {() => Promise<Uint8Array>} screenshot
 * @property {() => Promise<unknown>} close
 *
 * @callback OpenDriver
 * @param {Function[]} initScripts To run before each page's own scripts.
 * @param {(event: "navigated" | "frame" | "error", text: string) => void} report
 * @returns {Promise<Driver>}
 */

export class DrivenPage extends EventEmitter {
  /** @type {Driver} */
  #driver;
  #root;
  #viewport;
  #sockets = new EventEmitter();

  /** @param {OpenDriver} openDriver */
  static async open(openDriver, initScripts, viewport) {
    const page = new DrivenPage();
    page.#driver = await openDriver(initScripts, (event, text) => page.#hear(event, text));
    page.#root = new Locator(page.#driver);
    // A browser left open would keep the test file from ending.
    await page.setViewportSize(viewport).catch(async (error) => {
      await page.#driver.close();
      throw error;
    });
    return page;
  }

  goto = (url) => this.#driver.goto(url);
  reload = () => this.#driver.reload();
  evaluate = (run, arg) => this.#driver.evaluate(`(${run})(${literal(arg)})`);
  locator = (...query) => this.#root.locator(...query);
  getByRole = (...query) => this.#root.getByRole(...query);
  getByText = (...query) => this.#root.getByText(...query);
  viewportSize = () => this.#viewport;
  context = () => ({ close: () => this.#driver.close() });
  request = { fetch: (url, options) => this.#fetch(url, options) };

  async setViewportSize(viewport) {
    await this.#driver.resize(viewport);
    this.#viewport = viewport;
  }

  async screenshot({ path }) {
    await writeFile(path, await this.#driver.screenshot());
  }

  /** Only the page has the cookie, so it makes the request, from a document of the same origin. */
  async #fetch(url, { method, data }) {
    const { origin } = new URL(url);
    if ((await this.evaluate(() => location.origin)) !== origin) await this.goto(`${origin}/recover`);
    const { ok, text } = await this.evaluate(
      async ([url, init]) => {
        const response = await fetch(url, init);
        return { ok: response.ok, text: await response.text() };
      },
      [url, { method, headers: { "Content-Type": "application/json" }, body: JSON.stringify(data) }],
    );
    return { ok: () => ok, text: () => text, json: () => JSON.parse(text) };
  }

  #hear(event, text) {
    if (event === "error") this.emit("pageerror", text);
    if (event === "frame") this.#sockets.emit("framereceived", { payload: text });
    if (event === "navigated") {
      this.#sockets = new EventEmitter();
      this.emit("framenavigated");
      this.emit("websocket", this.#sockets);
    }
  }
}
