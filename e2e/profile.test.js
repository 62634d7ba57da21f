import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { DESKTOP, PHONE } from "./support/browser.js";
import { becomes, says, shown } from "./support/expect.js";
import { sendClear } from "./support/race.js";
import { scenario } from "./support/scenario.js";

scenario(
  "a player renames, moves to another device, takes their data and deletes themselves",
  async (world) => {
    const node = await world.node();
    const me = await world.stranger(node, { ...DESKTOP, timezoneId: "America/Chicago" });
    const zone = async (player) => (await player.api("GET", "/me")).timeZone;
    await me.open("/");
    await me.press("Solo");
    const deal = await me.dealt();
    assert.equal(await zone(me), "America/Chicago");
    await sendClear(me, deal);
    const [run] = (await me.frames.first("result")).standings;

    await me.go("Profile");
    const stats = me.role("region", "Fourteen Out");
    await shown(stats);
    const figures = await me.figures(stats);
    assert.equal(Object.keys(figures).length, 8);
    assert.deepEqual([figures.Played, figures["Clear rate"], figures["Best streak"]], ["1", "100%", "1 day"]);
    const race = me.role("list", "Races").getByRole("link");
    assert.equal(await race.getAttribute("href"), `/races/${deal.raceId}?player=${run.playerId}`);
    assert.equal(
      (await race.locator(".history-why").allTextContents())[0],
      run.unranked ? "Unranked: too fast" : undefined,
    );

    await me.press("Change name");
    await me.rename("<b>Zoë</b>");
    await shown(me.heading("<b>Zoë</b>"));

    await me.press("Get a recovery code");
    await me.press("Make a code");
    const code = await me.dialog("Recovery code").getByRole("code").textContent();
    await me.press("Close");

    const phone = await world.stranger(node, { ...PHONE, timezoneId: "Asia/Tokyo" });
    phone.expectErrors(/status of 4\d\d.*\/sessions/);
    await phone.open("/");
    await phone.go("Profile");
    await phone.role("textbox", "Recovery code").fill("not a code");
    await phone.press("Recover");
    await says(phone.problem, /code/);
    await phone.role("textbox", "Recovery code").fill(` ${code} `);
    await phone.press("Recover");
    await shown(phone.heading("<b>Zoë</b>"));
    await becomes(() => phone.figures(phone.role("region", "Fourteen Out")), figures);
    await becomes(() => zone(phone), "Asia/Tokyo");

    const [download] = await Promise.all([
      me.page.waitForEvent("download"),
      me.press(me.link("Download my data")),
    ]);
    const data = await readFile(await download.path(), "utf8");
    assert.ok(JSON.stringify(JSON.parse(data)).includes("<b>Zoë</b>") && data.includes(deal.raceId));

    await me.press("Delete my profile");
    await me.press("Keep my profile");
    assert.equal((await me.api("GET", "/me")).player.id, run.playerId);
    await me.press("Delete my profile");
    await me.press("Delete for good");
    await shown(me.button("Play now"));
    assert.equal((await me.api("GET", "/me")).player, null);

    phone.expectErrors(/status of 404/);
    await says(phone.dialog("Your profile was deleted"), /playing here as <b>Zoë<\/b>/);
    await phone.press("Start afresh");
    await phone.reload();
    await shown(phone.heading("No such player"));
    assert.equal(await me.page.getByRole("dialog").count(), 0);
  },
);
