import assert from "node:assert/strict";
import { violations } from "./support/axe.js";
import { PHONE } from "./support/browser.js";
import { becomes, says, shown } from "./support/expect.js";
import { appoint, moderatorLink } from "./support/moderation.js";
import { scenario } from "./support/scenario.js";
import { TV } from "./support/wall.js";

const CODE = "Ann's friday-club";
const withCode = (code) => ({ flags: ["--join-code", code, "--site-name", "Friday Club"] });
/** The browser's own reports of the requests that a private site refuses. */
const REFUSED = /status of 40[13]|WebSocket connection to .* failed/;

async function stranger(world, node, device) {
  const visitor = await world.stranger(node, device);
  visitor.expectErrors(REFUSED);
  return visitor;
}

async function knock(visitor, typed) {
  await visitor.role("textbox", "Join code").fill(typed);
  await visitor.press("Join");
}

scenario(
  "a private site lets in its first moderator, a friend, a TV and whoever knows the code",
  async (world) => {
    const node = await world.node(withCode(CODE));
    const ann = await world.stranger(node);
    await ann.page.goto(await moderatorLink(node));
    await ann.role("textbox", "Your name").fill("Ann");
    await ann.press("Become a moderator");
    await shown(ann.heading("Moderation"));
    const code = await ann.host({ title: "Club night" });
    const invite = await ann.inviteLink();

    const friend = await world.stranger(node, PHONE);
    const requests = [];
    friend.page.on("request", (request) => requests.push(`${request.url()} ${request.headers().referer}`));
    await friend.page.goto(invite);
    await becomes(async () => (await ann.seatedNames()).length, 2);
    assert.equal(friend.page.url(), node.link(`/r/${code}`));
    const [, key] = invite.split("#join=");
    assert.ok(!requests.join().includes(key), "a proxy could log the invite");

    const tv = await world.stranger(node, TV);
    const screen = await ann.api("POST", `/rooms/${code}/screen`);
    await tv.open(screen.url);
    await shown(tv.heading("Club night"));
    await ann.api("POST", `/rooms/${code}/screen`, { showsInvite: true });
    await shown(tv.role("region", "Join"));
    assert.equal((await tv.api("GET", "/me")).player, null);

    const typist = await stranger(world, node, PHONE);
    await typist.open(`/watch/${code}`);
    await shown(typist.heading("Welcome to Friday Club"));
    assert.deepEqual(await violations(typist), []);
    await knock(typist, "sesame");
    await says(typist.problem, /not this site's join code/);
    await knock(typist, " ANN’S Friday–club. ");
    await typist.frames.first("room", ({ room }) => room.code === code);
    assert.equal(typist.page.url(), node.link(`/watch/${code}`));
    assert.ok(!node.log.includes(key) && !/friday-club/i.test(node.log), "the log has a way in");
  },
);

scenario("an old invite asks for the new code, and a ban shuts the door", async (world) => {
  const redis = await world.redis();
  const [before, after] = [
    await world.node({ redis, ...withCode(CODE) }),
    await world.node({ redis, ...withCode("saturday club") }),
  ];
  const [ann, bo] = [await world.stranger(before), await stranger(world, after)];
  await ann.api("POST", "/players", { name: "Ann", joinCode: CODE });
  await appoint(ann);
  const { link } = await ann.api("GET", "/me/friends");

  await bo.page.goto(link.replace(before.url, after.url));
  await says(bo.page.locator(".door"), /That invite no longer works/);
  await knock(bo, "Saturday club");
  await shown(bo.heading("Be friends with Ann"));
  await bo.frames.first("inbox");

  const { player } = await bo.api("GET", "/me");
  await ann.api("POST", `/admin/players/${player.id}/ban`, { banned: true });
  await shown(bo.heading("A moderator has banned you"));
  await bo.press("Delete my profile");
  await bo.press("Delete for good");
  await shown(bo.heading("Welcome to Friday Club"));
});
