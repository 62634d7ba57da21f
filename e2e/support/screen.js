// The page object: the one module that knows how the client names and marks up its controls.
//
// A locator finds its elements in one call to the page and reads them in another, and the page runs on in
// between. So a list whose items come and go is read through its container, which stays.
import { setTimeout as pause } from "node:timers/promises";
import { DOUBLE_TAP_MS } from "../../static/web/js/ui/single-tap.js";
import { becomes, hidden, shown } from "./expect.js";

/** What a person sees and does in one tab. Getters return locators; methods act or read. */
export class Screen {
  #touch;
  #still;
  #pressedAt = Number.NEGATIVE_INFINITY;

  constructor(page, { hasTouch = false, reducedMotion = "reduce" }) {
    this.page = page;
    this.#still = reducedMotion === "reduce";
    this.#touch = hasTouch;
  }

  role(role, name, within = this.page) {
    return within.getByRole(role, { name, exact: true });
  }

  button(name, within) {
    return this.role("button", name, within);
  }

  heading(name) {
    return this.role("heading", name);
  }

  link(name, within) {
    return this.role("link", name, within);
  }

  dialog(name) {
    return this.role("dialog", name);
  }

  /** Text in the page proper, and not its echo in a live region. */
  text(text) {
    return this.page.getByRole("main").getByText(text, { exact: true });
  }

  /** The reason under a form that was refused. */
  get problem() {
    return this.page.getByRole("alert").filter({ hasText: /\S/ });
  }

  /** Taps on a phone and clicks on a desktop. A string names a button. */
  async press(target, options) {
    const locator = typeof target === "string" ? this.button(target) : target;
    // An answer that has opened under the last press would be taken for the second half of a double tap.
    const settled = this.#pressedAt + DOUBLE_TAP_MS;
    if (performance.now() < settled) {
      await shown(locator);
      const guarded = await locator.evaluateAll(([button]) =>
        button?.matches(".primary, .ready, .single-tap"),
      );
      if (guarded) await pause(Math.max(0, settled - performance.now()));
    }
    await this.#tap(locator, options);
    this.#pressedAt = performance.now();
  }

  #tap(locator, options) {
    return this.#touch ? locator.tap(options) : locator.click(options);
  }

  /** What a screen reader has been told since the page loaded. */
  announcements() {
    return this.page.evaluate(() => globalThis.e2e.announcements);
  }

  /** How many pixels the page can scroll. */
  overflow() {
    return this.page.evaluate(({ width, height }) => {
      const { scrollWidth, scrollHeight } = document.documentElement;
      return { x: Math.max(0, scrollWidth - width), y: Math.max(0, scrollHeight - height) };
    }, this.page.viewportSize());
  }

  // Home

  async chooseGame(name) {
    await this.role("radio", name, this.role("radiogroup", "Game")).check();
  }

  get nameButton() {
    return this.button(/^Change name/);
  }

  /** Submits a name, on the home page or in a room, whether or not it will be accepted. */
  async submitName(name) {
    const input = this.role("textbox", "Your name");
    await shown(input.or(this.nameButton).first());
    if (!(await input.isVisible())) await this.press(this.nameButton);
    await input.fill(name);
    await this.press("Save");
  }

  async rename(name) {
    await this.submitName(name);
    await hidden(this.role("textbox", "Your name"));
  }

  async submitRoomCode(typed) {
    await this.role("textbox", "Room code or link").fill(typed);
    await this.press("Join");
  }

  /** The names in the public list, sorted. */
  async listedRooms() {
    const labels = await this.role("list", "Public rooms").evaluateAll((lists) =>
      lists.flatMap((list) => [...list.querySelectorAll("a")]).map((link) => link.ariaLabel),
    );
    return labels.map((label) => label.replace(/^(Join|Watch|Return to) /, "")).sort();
  }

  listedRoom(name) {
    return this.role("list", "Public rooms").getByRole("listitem").filter({ hasText: name });
  }

  /** `by` is game, difficulty, state or rating. */
  async filterRooms(by, label) {
    await this.role("combobox", `Filter by ${by}`).selectOption({ label });
  }

  // Room

  inviteLink() {
    return this.role("textbox", "Invite link").inputValue();
  }

  get seats() {
    return this.role("list", "Racers").getByRole("listitem");
  }

  seatedNames() {
    return this.seats.locator("b").allTextContents();
  }

  /** The bar that stands in for a room on other pages. */
  get heldBar() {
    return this.role("complementary", "Your room");
  }

  async setRoomTitle(title) {
    await this.press("Settings");
    await this.role("textbox", "Room title").fill(title);
    await this.press("Save");
    await hidden(this.dialog("Room settings"));
  }

  async say(text) {
    await this.role("textbox", "Message").fill(text);
    await this.press("Send");
  }

  /** Each line as "name text". */
  chatLines() {
    return this.role("log", "Chat messages").getByRole("paragraph").allTextContents();
  }

  // Table

  get table() {
    return this.page.locator("[data-table]");
  }

  card(code) {
    return this.table.locator(`[data-card="${code}"]`);
  }

  /** The cards drawn on the table, in the protocol's order. */
  piles() {
    return this.#pileButtons.evaluateAll((piles) =>
      piles.map((pile) => [...pile.querySelectorAll("[data-card]")].map((card) => card.dataset.card)),
    );
  }

  get #pileButtons() {
    return this.role("group", "Your piles").locator("button.pile");
  }

  /** The small cards of the queue in reading order: any waste, then the stock from its next card. */
  queue() {
    return this.table.locator(".stage > .tableau").evaluate((tableau) =>
      [...tableau.querySelectorAll("[data-queued]")]
        .map((card) => [card.dataset.queued, card.style.translate.split(" ").map(Number.parseFloat)])
        .sort(([, [ax, ay = 0]], [, [bx, by = 0]]) => ay - by || ax - bx)
        .map(([code]) => code),
    );
  }

  /** A pile, or any other place that a card is played from, counted from 0. */
  place(index) {
    return this.#pileButtons.nth(index);
  }

  get drawButton() {
    return this.button(/^(Draw|Deal|Redeal) /, this.table);
  }

  async pick(cards, options) {
    for (const card of cards) await this.#tap(this.card(card), options);
  }

  /** Pairs off cards, and waits for each pair to leave the table. */
  async play(line) {
    for (const [i, cards] of line.entries()) {
      // A table with no animation stands still once it has taken a pair, and waiting to be sure
      // of that costs more than the press.
      await this.pick(cards, { force: i > 0 && this.#still });
      await becomes(() => this.card(cards[0]).count(), 0);
    }
  }

  /** The line under the cards: the rule, a wrong pair, a dead end or a freeze. */
  get notice() {
    return this.table.locator(".notice-line");
  }

  get connection() {
    return this.table.locator(".link-pill");
  }

  action(name) {
    return this.button(name, this.role("group", "Actions"));
  }

  get resignDialog() {
    return this.dialog("Resign this race?");
  }

  async resign() {
    await this.press(this.action("Resign"));
    await this.press(this.button("Resign", this.resignDialog));
  }

  get takeBackButton() {
    return this.button(/^(Play here|Take it back)$/);
  }

  /** The lanes of the track from top to bottom, all read in one instant. */
  async lanes() {
    const lanes = await this.track.evaluate((track) =>
      [...track.children].map((lane) => ({
        row: Number(lane.style.getPropertyValue("--row")),
        name: lane.querySelector("bdi").textContent,
        place: Number(lane.querySelector(".racer-place").textContent),
        mark: lane.querySelector(".racer-mark")?.textContent ?? "",
        pairsLeft: Number(/(\d+) pairs? left/.exec(lane.textContent)?.[1] ?? 0),
      })),
    );
    return lanes.sort((a, b) => a.row - b.row);
  }

  get track() {
    return this.role("list", "Race track");
  }

  async pairsLeftOnTrack() {
    return Object.fromEntries((await this.lanes()).map(({ name, pairsLeft }) => [name, pairsLeft]));
  }

  /** The text of each card, lane or button of the table that is not wholly on the screen. */
  cutOff() {
    const parts = this.table
      .locator("[data-card], [data-queued]")
      .or(this.table.getByRole("button"))
      .or(this.track.getByRole("listitem"));
    return parts.evaluateAll(
      (all, { width, height }) =>
        all
          .filter((part) => {
            const { left, top, right, bottom } = part.getBoundingClientRect();
            return Math.round(Math.min(left, top, width - right, height - bottom)) < 0;
          })
          .map((part) => part.dataset.card ?? part.dataset.queued ?? part.ariaLabel ?? part.textContent),
      this.page.viewportSize(),
    );
  }

  // Watch

  get liveBoards() {
    return this.role("region", "Live boards").getByRole("button");
  }

  liveBoard(name) {
    return this.liveBoards.filter({ has: this.page.getByText(name, { exact: true }) });
  }

  /** A live board's cards carry no names, so its piles are read as suits. */
  liveSuits(name) {
    return this.liveBoard(name)
      .locator(".pile")
      .evaluateAll((piles) =>
        piles.map((pile) => [...pile.querySelectorAll("[data-suit]")].map((card) => card.dataset.suit)),
      );
  }

  // Results

  get results() {
    return this.role("region", "Results");
  }

  /** Waits for the standings and returns their rows. */
  standings() {
    return this.role("table", "Standings").evaluate((table) =>
      [...table.querySelectorAll("tbody tr")].map((row) => {
        const headers = [...table.tHead.rows[0].cells].map((cell) => cell.textContent);
        const cell = (header) => row.cells[headers.indexOf(header)];
        return {
          place: Number(cell("Place").textContent),
          name: cell("Racer").querySelector(".clip").textContent,
          bot: cell("Racer").querySelector(".badge")?.textContent === "Bot",
          mine: row.ariaCurrent === "true",
          // Whether a test's clear is too fast to rank depends on the machine.
          result: cell("Result").textContent.replace("Unranked", "").trim(),
          moves: Number(cell("Moves").textContent),
        };
      }),
    );
  }

  // Boards and profiles

  /** Follows a link in the site's header. */
  go(name) {
    return this.press(this.link(name, this.role("navigation", "Site")));
  }

  /** The rows of the board with this title, as "rank name", with a star on my own. */
  ladder(title, within) {
    return this.role("list", title, within)
      .getByRole("listitem")
      .evaluateAll((rows) =>
        rows.map(
          (row) =>
            `${row.firstChild.textContent} ${row.querySelector(".clip").textContent}${row.ariaCurrent ? "*" : ""}`,
        ),
      );
  }

  /** The labelled numbers in a part of the page, by label. */
  figures(within) {
    return within
      .locator("dt")
      .evaluateAll((terms) =>
        Object.fromEntries(terms.map((dt) => [dt.textContent, dt.nextSibling.textContent])),
      );
  }
}
