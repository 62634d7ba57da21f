import assert from "node:assert/strict";
import { PHONE } from "./support/browser.js";
import { becomes, says, shown } from "./support/expect.js";
import { gather, startRace } from "./support/race.js";
import { scenario } from "./support/scenario.js";

const MARKUP = "<b>x</b>";
const FORMULA = "=1+1";

scenario("markup and formulas are shown as typed", async (world) => {
  const [near, far] = await world.twoNodes();
  const host = await world.stranger(near);
  const guest = await world.stranger(far, PHONE);
  await host.open("/");
  await host.rename(MARKUP);
  const code = await host.host({ public: true });

  for (const title of [FORMULA, MARKUP]) {
    await host.setRoomTitle(title);
    await shown(host.heading(title));
    assert.ok((await host.page.title()).includes(title));
    await guest.open(`/watch/${code}`);
    await shown(guest.heading(title));
    const preview = await guest.page.locator('meta[property="og:title"]').getAttribute("content");
    assert.ok(preview.includes(title), `the link preview says ${preview}`);
  }

  await guest.open("/");
  await shown(guest.listedRoom(MARKUP));
  await guest.rename(FORMULA);
  await guest.enter(code);
  await host.say(FORMULA);
  await becomes(() => guest.chatLines(), [`${MARKUP} ${FORMULA}`]);
  await guest.say(MARKUP);
  for (const player of [host, guest]) {
    await becomes(() => player.seatedNames(), [MARKUP, FORMULA]);
    await becomes(() => player.chatLines(), [`${MARKUP} ${FORMULA}`, `${FORMULA} ${MARKUP}`]);
  }

  const { line } = await startRace([host, guest]);
  await host.play(line.slice(0, 1));
  await becomes(() => guest.pairsLeftOnTrack(), { [MARKUP]: 25, [FORMULA]: 26 });
  await Promise.all([host.resign(), guest.resign()]);
  await shown(guest.heading(`${MARKUP} got furthest`));
  assert.deepEqual(namesOf(await guest.standings()), [MARKUP, FORMULA]);
});

scenario("two Anns can be told apart, by the same marks on both screens", async (world) => {
  const node = await world.node();
  const anns = [await world.player(node, "Ann"), await world.player(node, "Ann", PHONE)];
  await gather(anns);
  await becomes(async () => (await anns[0].seatedNames()).length, 2);
  const names = await anns[0].seatedNames();
  for (const name of names) assert.match(name, /^Ann\b/);
  assert.notEqual(names[0], names[1]);
  await becomes(() => anns[1].seatedNames(), names);

  await anns[1].say("hello");
  await becomes(() => anns[0].chatLines(), [`${names[1]} hello`]);
  const { line } = await startRace(anns);
  await anns[1].play(line.slice(0, 1));
  await becomes(() => anns[0].pairsLeftOnTrack(), { [names[0]]: 26, [names[1]]: 25 });
  await Promise.all(anns.map((ann) => ann.resign()));
  assert.deepEqual(namesOf(await anns[0].standings()), [names[1], names[0]]);
});

scenario("a refused name says why, and any real name is kept", async (world) => {
  const me = await world.stranger(await world.node());
  me.expectErrors(/status of 400 .*\/api\/v1\/players/);
  async function tryBadNames() {
    for (const [name, reason] of [
      ["   ", /blank/],
      ["\u200b\u200b", /visible/],
      ["Ann\u202eBo", /direction/],
      ["a".repeat(200), /at most 24 characters/],
    ]) {
      await me.submitName(name);
      await says(me.problem, reason);
    }
  }

  await me.open("/");
  await tryBadNames();
  await me.rename("Zoë");
  await me.press("Race friends");
  await becomes(() => me.seatedNames(), ["Zoë"]);

  await tryBadNames();
  for (const name of ["さくら", "Ana ❤️", " Bo "]) {
    await me.rename(name);
    await becomes(() => me.seatedNames(), [name.trim()]);
  }
});

scenario("a room code joins however it is typed", async (world) => {
  const node = await world.node();
  const ann = await world.player(node, "Ann");
  const bo = await world.player(node, "Bo", PHONE);
  const code = await ann.host();
  const [head, tail] = [code.slice(0, 3), code.slice(3)];

  await bo.open("/");
  await bo.submitRoomCode(head);
  await says(bo.problem, /six letters and digits/);

  for (const typed of [code.toLowerCase(), `${head}-${tail}`, ` ${head} ${tail} `, await ann.inviteLink()]) {
    await bo.submitRoomCode(typed);
    await becomes(() => bo.seatedNames(), ["Ann", "Bo"]);
    assert.equal(bo.page.url(), node.link(`/r/${code}`));
    await bo.press("Leave");
    await becomes(() => ann.seatedNames(), ["Ann"]);
  }
});

scenario("chat can be muted, for one person or altogether", async (world) => {
  const node = await world.node();
  const ann = await world.player(node, "Ann");
  const bo = await world.player(node, "Bo");
  await gather([ann, bo]);
  const reachesAnn = (text) => ann.frames.first("chat", ({ lines }) => lines.some((l) => l.text === text));
  await bo.say("one");
  await becomes(() => ann.chatLines(), ["Bo one"]);

  await ann.press("Options for Bo");
  await ann.press(ann.button("Mute", ann.dialog("Bo")));
  await bo.say("two");
  await reachesAnn("two");
  await ann.say("quiet at last");
  await becomes(() => ann.chatLines(), ["Ann quiet at last"]);
  await ann.press("Options for Bo");
  await ann.press(ann.button("Unmute", ann.dialog("Bo")));
  await becomes(() => ann.chatLines(), ["Bo one", "Bo two", "Ann quiet at last"]);

  await ann.press("Mute chat");
  await ann.reload();
  await bo.say("three");
  await reachesAnn("three");
  await shown(ann.text("Chat and reactions are muted."));
  assert.deepEqual(await ann.chatLines(), []);
  await ann.press("Unmute chat");
  await becomes(() => ann.chatLines(), ["Bo one", "Bo two", "Ann quiet at last", "Bo three"]);
});

const namesOf = (rows) => rows.map(({ name }) => name);
