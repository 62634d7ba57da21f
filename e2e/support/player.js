import assert from "node:assert/strict";
import { winningLine } from "./binary.js";
import { becomes, shown } from "./expect.js";
import { Frames } from "./frames.js";
import { Screen } from "./screen.js";

/** A person's tab on one node: its screen, with the frames and errors behind it. */
export class Player extends Screen {
  #errors = [];
  // Asking whether the server is back is meant to fail.
  #expected = [/\/readyz\)$/];
  #racesDealt = new Set();

  constructor(page, { name, node, device }) {
    super(page, device);
    this.name = name;
    this.node = node;
    this.device = device;
    this.frames = new Frames(page);
    page.on("pageerror", (error) => this.#errors.push(error.stack || String(error)));
    page.on("crash", () => this.#errors.push("the page crashed"));
    page.on("console", (message) => {
      if (message.type() === "error") this.#errors.push(`${message.text()} (${message.location().url})`);
    });
  }

  /** Excuses the console errors that match, such as the browser's own report of a refused request. */
  expectErrors(...patterns) {
    this.#expected.push(...patterns);
  }

  /** Excuses each engine's reports of a server that is away. */
  expectOutage() {
    this.expectErrors(/net::ERR_/, /WebSocket connection to .* failed/, /connection to (the server at )?ws:/);
  }

  get unexpectedErrors() {
    return this.#errors.filter((error) => !this.#expected.some((pattern) => pattern.test(error)));
  }

  /** The room as the server last described it to this tab. */
  get room() {
    return this.frames.last("room")?.room;
  }

  /** Opens a path, or a link to any node, on this player's node. */
  async open(target) {
    await this.page.goto(this.node.link(target));
  }

  /** Opens a room's page and waits to be let in. */
  async enter(code) {
    await this.open(`/r/${code}`);
    await this.frames.first("room", ({ room }) => room.code === code);
  }

  /** Reloads, leaving only the new page's frames on record. */
  async reload() {
    this.page.once("framenavigated", () => this.frames.forget());
    await this.page.reload();
  }

  /** Calls the API with this player's cookie, to set a scene or to check one. */
  async api(method, path, data) {
    const response = await this.page.request.fetch(this.node.link(`/api/v1${path}`), { method, data });
    const text = await response.text();
    assert.ok(response.ok(), `${method} ${path}: ${text}`);
    return text ? JSON.parse(text) : null;
  }

  /** Sends messages over the page's own room socket. */
  async send(...messages) {
    await this.page.evaluate((all) => {
      for (const message of all) globalThis.e2e.roomSocket.send(JSON.stringify(message));
    }, messages);
  }

  /** Makes a room and enters it. Returns its code. */
  async host(settings) {
    const { room } = await this.api("POST", "/rooms", { game: "fourteen", ...settings });
    await this.enter(room.code);
    return room.code;
  }

  /** Waits for the cards of this player's next race to be on the table, and solves them. */
  async dealt() {
    const { raceId, opening } = await this.frames.first("board", (b) => !this.#racesDealt.has(b.raceId));
    this.#racesDealt.add(raceId);
    await shown(this.table);
    await becomes(() => this.piles(), opening.piles);
    return { raceId, piles: opening.piles, line: await winningLine(this.room.race.game, opening.piles) };
  }

  /** Waits until the server has stored this player's first `count` moves of the current race. */
  async stored(count) {
    const { id } = this.room.race;
    const seqs = () =>
      [...this.frames.all("board"), ...this.frames.all("ack")]
        .filter(({ raceId }) => raceId === id)
        .map(({ seq }) => seq);
    await becomes(() => Math.max(...seqs()), count);
  }
}
