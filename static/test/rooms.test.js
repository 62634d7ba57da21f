import assert from "node:assert/strict";
import { test } from "node:test";
import { summariseMine } from "../web/js/home/your-room-summary.js";
import { curves } from "../web/js/results/curves.js";
import { withCurrentNames } from "../web/js/results/names.js";
import { caveatOf } from "../web/js/results/unranked.js";
import { verdict } from "../web/js/results/verdict.js";
import { mayReadmit, powersOver, titleOf } from "../web/js/room/host-powers.js";
import { seriesRows } from "../web/js/room/series-rows.js";
import { roomName } from "../web/js/text/describe.js";
import { entrantsOf, statusOf } from "../web/js/watch/field.js";
import { describeStarts, startOf } from "../web/js/watch/later-starts.js";

const person = (name, more) => ({ playerId: name, name, role: "racer", online: true, ...more });
const [ann, bo, cy] = ["Ann", "Bo", "Cy"].map((name) => person(name));
const room = (more) => ({
  code: "ABC123",
  mode: "race",
  game: "exit",
  phase: "lobby",
  ownerId: "Ann",
  ownerName: "Ann",
  hostId: "Ann",
  members: [ann, bo, cy],
  ...more,
});

test("a room keeps its owner's name under a stand-in, and one with no owner takes its host's", () => {
  const standIn = room({ hostId: "Bo", members: [bo, cy] });
  const unowned = room({ ownerId: null, ownerName: null, hostId: "Bo" });
  assert.deepEqual([roomName(standIn), roomName(unowned)], ["Ann’s room", "Bo’s room"]);
  assert.deepEqual(
    ["Ann", "Bo", "Cy"].map((id) => titleOf(standIn, id)),
    ["Owner", "Stand-in host", ""],
  );
  assert.equal(titleOf(unowned, "Bo"), "Host");
  assert.deepEqual(
    [mayReadmit(standIn, "Bo"), mayReadmit(standIn, "Ann"), mayReadmit(unowned, "Bo")],
    [false, true, true],
  );
});

test("a host is offered only what the server would allow", () => {
  const may = (me, member, more) =>
    Object.entries(powersOver(room(more), me, member)).flatMap(([k, v]) => (v ? k : []));
  assert.deepEqual(may("Ann", bo), ["handOver", "remove"]);
  assert.deepEqual(may("Bo", cy), []);
  assert.deepEqual(may("Bo", ann, { hostId: "Bo" }), []);
  assert.deepEqual(may("Ann", { ...bo, online: false }), ["remove"]);
  const rated = { phase: "racing", race: { rated: true, racers: [ann, bo] } };
  assert.deepEqual([may("Ann", bo, rated), may("Ann", cy, rated)], [["handOver"], ["handOver", "remove"]]);
});

test("home counts only the other people who are in a room now", () => {
  const members = [ann, bo, { ...cy, online: false }, person("Bot", { bot: true })];
  const mine = summariseMine(room({ members, locked: true }), "Ann");
  assert.deepEqual([mine.details, mine.company], ["Yours · exit · Locked · ABC123", "1 here"]);
  assert.equal(summariseMine(room({ members, phase: "racing" }), "Ann").company, "Racing");
  const visited = summariseMine(room({ members: [] }), "Bo");
  assert.deepEqual([visited.owned, visited.company], [false, ""]);
});

test("a series measures points against the leader, wins against a target, and wins alone from an earlier node", () => {
  const tallies = [{ ...bo, racesWon: 1 }];
  const standings = [
    { ...ann, place: 1, points: 4, racesWon: 0 },
    { ...bo, place: 2, points: 3, racesWon: 1 },
  ];
  const rows = (series, firstTo = 0) =>
    seriesRows(room({ series, firstTo })).map(({ name, points, share }) => `${name} ${points} ${share}`);
  assert.deepEqual(rows({ tallies, standings }), ["Ann 4 1", "Bo 3 0.75"]);
  assert.deepEqual(rows({ tallies, standings }, 2), ["Ann 4 0", "Bo 3 0.5"]);
  assert.deepEqual(rows({ tallies }), ["Bo undefined 1"]);
});

test("a later start is told to its racer and to the others, and counted down on the track", () => {
  const race = { startsAt: 1000, racers: [{ ...ann, startDelayS: 90 }, bo] };
  assert.deepEqual([startOf(race, "Ann"), startOf(race, "Bo"), startOf(race, null)], [91_000, 1000, 1000]);
  assert.match(describeStarts(race, "Ann"), /^You start 1 min 30 s into the race/);
  assert.equal(describeStarts(race, "Bo"), "Ann starts 1 min 30 s later.");
  assert.equal(describeStarts({ racers: [ann, bo] }, "Bo"), "");

  const moods = (now) =>
    entrantsOf({ room: room() }, race).map((racer) => statusOf({ ...racer, left: 52 }, now, "exit"));
  assert.deepEqual([moods(0)[0].short, moods(0)[1].mood], ["in 91 s", "racing"]);
  assert.equal(moods(91_000)[0].mood, "racing");
});

const run = (name, place, more) => ({ playerId: name, name, place, timeMs: null, bestLeft: 52, ...more });

test("results say who started later, and their curve begins there", () => {
  const unranked = { code: "late_start", message: "Off the boards." };
  const late = run("Ann", 1, { startDelayS: 20, state: "cleared", timeMs: 50_000, unranked });
  assert.equal(caveatOf(late), "Started 20 s later. Off the boards.");
  assert.equal(caveatOf({ ...late, timeMs: null }), "Started 20 s later.");
  assert.equal(caveatOf(run("Bo", 2)), "");
  const runs = [{ playerId: "Ann", moves: [{ atMs: 21_000, left: 50 }] }];
  assert.deepEqual(curves({ standings: [late], runs, durationMs: 60_000 })[0].points[0], [20_000, 0]);
});

test("nobody beats someone who was absent, who is told that they were not rated", () => {
  const absent = run("Bo", 2, { absent: true });
  const told = (standings, me) => verdict({ game: "exit", standings, dealWinnable: true }, me);
  const standings = [run("Ann", 1, { timeMs: 30_000, bestLeft: 0 }), absent];
  assert.equal(told(standings, "Ann").headline, "Cleared!");
  assert.match(told(standings, "Bo").detail, /not rated/);
  assert.match(caveatOf(absent), /not rated/);
  assert.equal(told([absent], null).headline, "Nobody raced");
});

test("a result takes the names that the room has now, and keeps those of people who have gone", () => {
  const result = { standings: [run("Ann", 1), run("Di", 2)] };
  const { standings } = withCurrentNames(result, room({ members: [{ ...ann, name: "Annie" }] }));
  assert.deepEqual(
    standings.map(({ name }) => name),
    ["Annie", "Di"],
  );
});
