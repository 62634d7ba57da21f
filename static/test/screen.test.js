import assert from "node:assert/strict";
import { test } from "node:test";
import { cupOutlook } from "../web/js/room/cup-outlook.js";
import { finaleOf } from "../web/js/screen/finale.js";
import { fit, MOST_LINES } from "../web/js/screen/fit.js";
import { peopleOf, racingFirst, tableListing } from "../web/js/screen/listings.js";
import { sceneOf } from "../web/js/screen/scene.js";

const END = 1_000_000;
const series = { raceCount: 1, winnerId: null };
const ended = (changes) => ({
  phase: "results",
  race: { endsAt: END },
  series,
  autoStartAt: null,
  ...changes,
});
const row = (name, place, rounds, changes) => ({
  player: { id: name, name },
  place,
  points: rounds.reduce((sum, points) => sum + points, 0),
  rounds,
  team: null,
  outAfter: null,
  disqualified: false,
  ...changes,
});
const cupOf = (standings, changes) => ({
  state: "running",
  games: standings[0].rounds.map(() => "exit"),
  entrantCount: standings.length,
  standings,
  teams: [],
  ...changes,
});

/** The scenes of the first `seconds` after a race, without repeats. */
function scenes(subject, seconds) {
  const each = Array.from({ length: seconds }, (_, s) =>
    sceneOf({ result: {}, cup: null, ...subject }, END + 1000 * s),
  );
  return each.filter((scene, i) => scene !== each[i - 1]);
}

test("an ordinary room's scenes take turns until the next race is on the clock", () => {
  assert.deepEqual(scenes({ room: ended() }, 30), ["race", "results", "lobby", "results"]);
  const longer = ended({ series: { raceCount: 2 } });
  assert.deepEqual(scenes({ room: longer }, 40), ["race", "results", "table", "lobby", "results"]);
  const won = ended({ series: { raceCount: 2, winnerId: "ann" } });
  assert.deepEqual(scenes({ room: won }, 40), ["race", "results", "podium", "lobby"]);
  assert.deepEqual(scenes({ room: { ...longer, autoStartAt: END + 60_000 } }, 60), [
    "race",
    "results",
    "lobby",
  ]);
  assert.deepEqual(scenes({ room: ended(), result: null }, 30), ["race"]);
});

test("a cup shows its results and then its table, however short the break, and rests on the podium", () => {
  const cup = cupOf([row("Ann", 1, [1, null])]);
  for (const breakS of [5, 20, 600]) {
    const room = ended({ autoStartAt: END + 1000 * breakS });
    assert.deepEqual(scenes({ room, cup }, breakS), ["race", "results", "table"]);
  }
  assert.deepEqual(scenes({ room: ended(), cup: { ...cup, state: "finished" } }, 600), [
    "race",
    "results",
    "podium",
  ]);
  assert.deepEqual(scenes({ room: ended(), cup: { ...cup, state: "cancelled" } }, 60), ["closed"]);
});

test("a cup with no room goes from its entrants to its table", () => {
  assert.deepEqual(scenes({ room: null, cup: cupOf([row("Ann", 1, [null])]) }, 5), ["lobby"]);
  assert.deepEqual(scenes({ room: null, cup: cupOf([row("Ann", 1, [0])]) }, 5), ["table"]);
});

test("every list has a place for each name, in at most 25 rows", () => {
  for (let count = 1; count <= MOST_LINES; count++) {
    const { columns, rows } = fit(count);
    assert.ok(rows <= 25 && columns * rows >= count && (columns - 1) * rows < count, `${count} names`);
  }
});

test("those still racing come first, then those who cleared", () => {
  const states = ["cleared", "resigned", "racing", "cleared", "racing"];
  const order = racingFirst(states.map((state, place) => ({ state, place })));
  assert.deepEqual(
    order.map(({ place }) => place),
    [2, 4, 0, 3, 1],
  );
});

test("a long cup's table shows its latest rounds, and counts those who do not fit", () => {
  const rounds = Array.from({ length: 20 }, (_, i) => (i < 7 ? i + 1 : null));
  const standings = Array.from({ length: 40 }, (_, i) => row(`Racer ${i}`, i + 1, rounds));
  const { columns, lines, more } = tableListing({ cup: cupOf(standings, { entrantCount: 1000 }) });
  assert.deepEqual([columns, lines[0].cells, more], [["R5", "R6", "R7"], [5, 6, 7], 960]);
});

test("a cup's lobby has its entrants, whether or not they have come", () => {
  const members = [{ playerId: "Bo", name: "Bo", role: "racer", ready: true, online: true }];
  const cup = cupOf([
    row("Ann", 1, [null]),
    row("Bo", 1, [null]),
    row("Cy", 3, [null], { disqualified: true }),
  ]);
  const people = peopleOf({ room: { members }, cup }).map(({ name, away, ready }) => [name, away, ready]);
  assert.deepEqual(people, [
    ["Bo", false, false],
    ["Ann", true, false],
  ]);
});

test("the podium names the winners, and has no step for someone who never raced", () => {
  const finale = (standings, changes) => finaleOf({ cup: cupOf(standings, changes) });
  const shared = [row("Ann", 1, [2]), row("Bo", 1, [2]), row("Cy", 3, [null])];
  assert.equal(finale(shared).headline, "Ann and Bo share the cup");
  assert.equal(finale(shared).lines.length, 2);
  assert.equal(finale(shared, { teams: [{ name: "Red", place: 1 }] }).headline, "Red wins the cup");
  const knockout = finale([row("Ann", 1, [2]), row("Bo", 2, [0], { outAfter: 1 })], { format: "knockout" });
  assert.deepEqual(
    knockout.lines.map(({ value }) => value),
    ["Champion", "Out in R1"],
  );
  assert.equal(finale([row("Ann", 1, [null])]).headline, "Nobody raced");
});

test("a cup's room says what part each person has in the next round", () => {
  const cup = { state: "running", rounds: 3, nextRound: 2, nextStartAt: END };
  const says = (me, changes, mayEnter) =>
    cupOutlook({ hostId: "host", cup: { ...cup, ...changes } }, me, mayEnter);
  assert.equal(says({ role: "racer" }), "You are in. It starts by itself.");
  assert.equal(
    says({ role: "racer", playerId: "host" }, { nextStartAt: null }),
    "You are in. Round 2 starts when you say.",
  );
  assert.match(says({ role: "watcher", barred: "knocked_out" }), /^You are knocked out/);
  assert.match(says({ role: "watcher" }, {}, false), /^Entries are closed/);
  assert.equal(says({ role: "watcher", barred: "knocked_out" }, { state: "finished" }), "The cup is over.");
});
