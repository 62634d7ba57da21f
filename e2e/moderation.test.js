import assert from "node:assert/strict";
import { PHONE } from "./support/browser.js";
import { becomes, hidden, says, shown } from "./support/expect.js";
import { idOf } from "./support/friends.js";
import { appoint, moderatorLink } from "./support/moderation.js";
import { gather, sendClear, startSolo, untilRankable } from "./support/race.js";
import { scenario } from "./support/scenario.js";

const BOARD = "/leaderboards/fourteen/fastest";
const RUDE = "Rudeword";

scenario(
  "a reported run is watched, removed from an open board and restored, from a phone",
  async (world) => {
    const node = await world.node();
    const [sly, ann] = [await world.player(node, "Sly"), await world.player(node, "Ann")];
    const deal = await startSolo(sly);
    const board = () => ann.ladder("Fastest on medium");

    await ann.open("/admin");
    await shown(ann.heading("For moderators only"));
    const mod = await world.stranger(node, PHONE);
    await mod.page.goto(await moderatorLink(node));
    await mod.role("textbox", "Your name").fill("Mo");
    await mod.press("Become a moderator");
    await shown(mod.page.getByText("Nothing is waiting."));

    await untilRankable(sly);
    await sendClear(sly, deal);
    await ann.open(BOARD);
    await becomes(board, ["1 Sly"]);
    const note = ann.role("textbox", "Anything to add? (optional)");
    await ann.press("Report");
    await note.fill("Never <b>pauses</b>");
    await ann.reload();
    await ann.press("Report");
    assert.equal(await note.inputValue(), "Never <b>pauses</b>");
    await ann.press("Send report");
    await hidden(ann.dialog("Report Sly"));

    await mod.page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
    await says(mod.role("list", "Reported players"), /Sly/);
    await mod.open("/");
    await mod.press(mod.link("Moderate"));
    await says(mod.role("list", "Reported players"), /Sly.*Cheating.*From Ann.*Never <b>pauses<\/b>/s);
    await mod.press(mod.link(/^Replay: Fourteen Out/));
    await mod.press("Play");
    await shown(mod.button("Pause"));
    await mod.press(mod.link("Back to moderation"));
    await mod.press(mod.button(/^Remove result/));
    await becomes(board, []);
    await shown(mod.button(/^Restore result/));

    await mod.press(mod.link("Log"));
    await mod.press("Undo: Mo removed the result of Sly");
    await becomes(board, ["1 Sly"]);
    await says(mod.role("list", "Log"), /^Mo restored the result of Sly/);

    await mod.open(`/players/${await idOf(mod)}`);
    await mod.press("Delete my profile");
    await says(mod.dialog("Delete your profile?"), /You are a moderator.*cups stop repeating/);
  },
);

scenario("a moderator's rename takes a name and its chat off screens on another node", async (world) => {
  const [near, far] = await world.twoNodes();
  const [rude, mod] = [await world.player(near, RUDE), await world.player(near, "Mo", PHONE)];
  const ann = await world.player(far, "Ann");
  await appoint(mod);
  await gather([rude, ann]);
  await rude.say("you stink");
  await ann.press(ann.button(RUDE, ann.role("log", "Chat messages")));
  await ann.press(`Report ${RUDE}`);
  await ann.press("Send report");
  await hidden(ann.dialog(`Report ${RUDE}`));
  await ann.say("steady on");
  const profile = await world.stranger(far);
  await profile.open(`/players/${await idOf(rude)}`);
  await shown(profile.heading(RUDE));

  await mod.open("/admin");
  await says(mod.role("list", "Reported players"), /Chat.*you stink/s);
  await mod.press(mod.link(`Open ${RUDE}`));
  await mod.press(`Rename: ${RUDE}`);
  await mod.role("textbox", "New name").fill("Quiet Otter");
  await mod.press("Rename");
  await becomes(() => ann.chatLines(), ["Ann steady on"]);
  for (const { page } of [ann, profile])
    await becomes(async () => `${await page.title()} ${await page.innerHTML("main")}`.includes(RUDE), false);

  await becomes(
    async () => (await rude.announcements()).some((text) => text.includes("has named you")),
    true,
  );

  await hidden(rude.button("Change name"));

  await rude.press("Settings");
  await rude.role("radio", "Reactions").check();
  await rude.press("Save");
  await shown(ann.text("This room allows only reactions."));
  await rude.open("/");
  await says(rude.page.locator(".standing"), /A moderator has named you “Quiet Otter”/);
  await says(rude.page.locator(".name-field"), /Quiet Otter/);
  await hidden(rude.nameButton);

  for (const [page, control] of [
    ["log", "Undo: Mo became a moderator by the operator’s link"],
    ["moderators", "Remove moderator: Mo"],
  ]) {
    await mod.open(`/admin/${page}`);
    await mod.press(control);
    await shown(mod.dialog("Leave the site with no moderator?"));
  }
});

scenario(
  "a ban is explained to the player, and takes their words off a friend's home page",
  async (world) => {
    const node = await world.node();
    const [rude, ann] = [await world.player(node, RUDE), await world.player(node, "Ann")];
    const mod = await world.player(node, "Mo");
    const id = await idOf(rude);
    await appoint(mod);
    await rude.api("PUT", `/me/friends/${await idOf(ann)}`);
    await ann.api("PUT", `/me/friends/${id}`);
    const rounds = [{ game: "fourteen" }];
    await rude.api("POST", "/cups", { title: `${RUDE} cup`, pace: "anytime", rounds, public: true });
    await gather([rude, ann], { title: `${RUDE} room` });
    await ann.open("/");
    const home = ann.page.getByRole("main");
    for (const words of [`${RUDE} cup`, `${RUDE} room`, `Duel ${RUDE}`]) await says(home, new RegExp(words));

    rude.expectErrors(/403/);
    await mod.api("POST", `/admin/players/${id}/ban`, { banned: true });
    await becomes(async () => (await home.innerHTML()).includes(RUDE), false);
    await shown(rude.heading("A moderator has banned you"));
    await rude.open("/");
    await says(rude.page.locator(".standing"), /A moderator has banned you/);
  },
);
