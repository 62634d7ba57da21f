import assert from "node:assert/strict";
import { cardsOf, freeCards, lineAfter, positionAfter } from "../static/web/js/cards/position.js";
import { violations } from "./support/axe.js";
import { winningPlays } from "./support/binary.js";
import { PHONE } from "./support/browser.js";
import { becomes, says, shown } from "./support/expect.js";
import { dragPlay, tapPlay, typePlay } from "./support/plays.js";
import { scenario } from "./support/scenario.js";
import { eventually } from "./support/wait.js";

const WIDE = { viewport: { width: 1440, height: 900 } };
const SIZES = [PHONE.viewport, { width: 844, height: 390 }, WIDE.viewport];
const [DRAW, UNDO, RESTART] = ["draw", "undo", "restart"].map((action) => ({ action }));

/** One person's race against a bot on a named deal, with a record of the moves that the server should hold. */
class Race {
  moves = [];

  static async start(world, dealCode, device) {
    // A test plays faster than a socket is allowed to.
    const node = await world.node({ flags: ["--message-rate", "1000"] });
    const [player, line] = await Promise.all([world.player(node, "Ann", device), winningPlays(dealCode)]);
    const code = await player.host({ game: dealCode.split("-")[0], dealCode });
    await player.send({ type: "add_bot", level: "easy" }, { type: "start" });
    const { opening, mechanics: rules, raceId } = await player.frames.first("board");
    const race = Object.assign(new Race(), { node, code, player, line, opening, rules, raceId });
    await race.isDrawn();
    return race;
  }

  positionAt(seq = this.moves.length) {
    return positionAfter(this.opening, this.moves.slice(0, seq).reduce(lineAfter, []), this.rules);
  }

  async play(plays, by = this.player.device.hasTouch ? tapPlay : typePlay) {
    for (const play of plays) {
      await by(this.player, play);
      this.moves.push(play);
    }
  }

  async act(move, name, key) {
    const { player } = this;
    await (player.device.hasTouch ? player.press(player.action(name)) : player.page.keyboard.press(key));
    this.moves.push(move);
    await this.isDrawn();
  }

  /** Waits for the table to show a position: its piles, and every other card in its place or in the queue. */
  async isDrawn(position = this.positionAt()) {
    const { player } = this;
    const { piles, stock = [], waste = [], reserve = [] } = position;
    await becomes(async () => (await player.piles()).slice(0, piles.length), piles);
    for (const card of reserve) await shown(player.card(card));
    // The cards that wait for the reserve lie beside the rows that are dealt.
    const spare = this.rules.stockRule === "piles" ? stock.slice(0, stock.length % piles.length) : [];
    const rows = (cards) => cards.filter((card) => !spare.includes(card));
    await eventually(async () => {
      const queue = await player.queue();
      assert.equal(queue.length, stock.length + waste.length);
      assert.deepEqual(rows(queue), rows([...waste, ...stock.toReversed()]));
    });
  }

  async fitsEveryScreen() {
    const { player } = this;
    for (const size of [...SIZES, player.device.viewport]) {
      await player.page.setViewportSize(size);
      await becomes(() => player.cutOff(), []);
      await becomes(() => player.overflow(), { x: 0, y: 0 });
    }
    await this.isDrawn();
    assert.deepEqual(await violations(player), []);
  }

  /** Plays the rest of the line, and holds each prediction against what the engine answered. */
  async win(from) {
    const { player } = this;
    await this.play(this.line.slice(from));
    await player.stored(this.moves.length);
    for (const ack of player.frames.all("ack")) {
      const predicted = this.positionAt(ack.seq);
      assert.equal(ack.left, cardsOf(predicted).length);
      if (ack.piles) assert.deepEqual(zonesOf(predicted), zonesOf(ack));
    }
    assert.deepEqual(player.frames.all("error"), []);
    await shown(player.role("heading", /^You won in/));
    await player.send({ type: "skip" });
    const { standings } = await player.frames.first("result");
    assert.deepEqual([standings[0].name, standings[0].state], ["Ann", "cleared"]);
  }

  async review(seq) {
    await this.player.open(`/races/${this.raceId}?move=${seq}`);
    return this.player.role("region", "Replay").locator(".caption");
  }

  heard(pattern) {
    return becomes(async () => (await this.player.announcements()).some((line) => pattern.test(line)), true);
  }
}

const zonesOf = ({ piles, stock = [], waste = [], reserve = [], redeals = 0 }) => [
  piles,
  stock,
  waste,
  reserve,
  redeals,
];

scenario("Nestor is raced to a win by keyboard, through its reserve", async (world) => {
  const race = await Race.start(world, "nestor-7K3M9QX2AB44", WIDE);
  await race.fitsEveryScreen();
  await race.play(race.line.slice(0, 1), dragPlay);
  await race.win(1);
});

scenario("Pyramid is raced to a win by touch, through a redeal and a reload", async (world) => {
  const race = await Race.start(world, "pyramid-7K3M9QX2AB41", PHONE);
  const { player, line } = race;
  await race.fitsEveryScreen();
  await player.place(0).tap({ position: { x: 20, y: 8 }, force: true });
  await says(player.notice, /is still covered/);

  const redeal = line.findIndex(
    ({ action }, i) =>
      action === "draw" && positionAfter(race.opening, line.slice(0, i), race.rules).stock?.length === 0,
  );
  await race.play(line.slice(0, redeal));
  await says(player.drawButton, /Redeal\s+2 left/);
  await race.play([DRAW]);
  await race.heard(/^Redealt/);
  await race.act(UNDO, "Undo");
  await player.stored(race.moves.length);
  await player.reload();
  await race.isDrawn();
  await race.play(line.slice(redeal, redeal + 8), typePlay);
  await race.win(redeal + 8);
  await says(await race.review(redeal + 1), /Turned the waste over/);
});

scenario("Baroness is raced to a win by keyboard, and its review blames a deal", async (world) => {
  const race = await Race.start(world, "baroness-7K3M9QX2AB44", WIDE);
  const { player, line } = race;
  await race.fitsEveryScreen();
  await player.page.keyboard.press("l");
  await race.heard(/Deal 9: .* Then to the reserve: /);
  await race.play(Array(9).fill(DRAW));
  await race.isDrawn();
  await becomes(() => player.cutOff(), []);
  await player.page.keyboard.press("Space");
  await says(player.notice, /The stock is empty/);
  await race.act(RESTART, "Restart", "Shift+R");

  const shift = line.findIndex(({ action }) => action === "shift");
  await race.play(line.slice(0, shift));
  await race.play([line[shift]], dragPlay);
  await race.heard(/^Moved .* to pile \d/);
  await race.act(UNDO, "Undo", "z");
  await race.win(shift);

  const { runs } = await player.api("GET", `/races/${race.raceId}/review`);
  const [{ seq }] = runs.find(({ playerId }) => playerId === player.room.hostId).mistakes;
  await says(await race.review(seq - 1), /loses the deal.*Played\s+Deal/s);
  await shown(player.page.locator(".draw.played"));
  await player.press("Play on from here");
  await race.isDrawn(race.positionAt(seq - 1));
});

scenario("Elevens is raced to a win by touch, with someone watching", async (world) => {
  const race = await Race.start(world, "elevens-7K3M9QX2AB4C", PHONE);
  const { player, line } = race;
  await race.fitsEveryScreen();
  const courts = line.findIndex(({ cards }) => cards.length === 3);
  await race.play(line.slice(0, courts));
  const [first, second] = line[courts].cards;
  const stray = freeCards(race.positionAt(), race.rules).find((card) => !"JQK".includes(card[0]));
  await player.pick([first, second, stray]);
  await says(player.notice, /do not go together\. A Jack, a Queen and a King leave together/);
  await player.pick([stray]);
  await race.play([line[courts]]);
  await race.heard(/^Removed .* Dealt .* cards left/);
  await race.isDrawn();

  const watcher = await world.stranger(race.node);
  await watcher.open(`/watch/${race.code}`);
  const { piles, stock } = race.positionAt();
  await becomes(
    () => watcher.liveSuits("Ann"),
    piles.map((pile) => pile.map(([, suit]) => suit)),
  );
  assert.equal(await watcher.liveBoard("Ann").locator("[data-queued]").count(), stock.length);
  await watcher.page.close();
  await race.win(courts + 1);
});
