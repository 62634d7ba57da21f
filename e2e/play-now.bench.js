// Times Play now on an empty site, from the press to the first painted card. Run it with `make bench-client`.
import { closeBrowser, PHONE } from "./support/browser.js";
import { MOBILE, timeFirstCard } from "./support/cold-link.js";
import { ThrottledLink } from "./support/throttle.js";
import { World } from "./support/world.js";

const RUNS = 5;
const LINKS = { loopback: (node) => node, mobile: (node) => new ThrottledLink(node, MOBILE).start() };

/** The visitor has no player and an empty cache, and needs no guide. */
async function timePlayNow(reach) {
  const world = new World();
  try {
    const node = await world.node({ flags: ["--countdown", "5s"] });
    const visitor = await world.stranger(await reach(node), PHONE);
    await visitor.open("/");
    await visitor.page.evaluate(timeFirstCard);
    await visitor.page.evaluate(() =>
      addEventListener("click", ({ timeStamp }) => (globalThis.pressedAt = timeStamp), { capture: true }),
    );
    await visitor.press("Play now");
    return await visitor.page.evaluate(async () =>
      Math.round((await globalThis.firstCard).ms - globalThis.pressedAt),
    );
  } finally {
    await world.close();
  }
}

try {
  for (const [name, reach] of Object.entries(LINKS)) {
    const times = [];
    for (let i = 0; i < RUNS; i++) times.push(await timePlayNow(reach));
    times.sort((a, b) => a - b);
    console.log(
      `Play now, ${name}: cards in ${times[Math.floor(RUNS / 2)]} ms (median of ${times.join(", ")})`,
    );
  }
} finally {
  await closeBrowser();
}
