import { PHONE } from "./browser.js";
import { gather, startRace } from "./race.js";
import { ThrottledLink } from "./throttle.js";

export const MOBILE = { roundTripMs: 150, bitsPerSecond: 1_600_000 };

/** Starts a race of two, and returns what a cold browser needs to open it, as one of its racers or as a stranger. */
export async function raceUnderWay(world) {
  const node = await world.node();
  const racers = [await world.player(node, "Ann"), await world.player(node, "Bob")];
  const code = await gather(racers);
  await startRace(racers);
  const racer = await racers[0].page.context().cookies();
  // Their tabs would only take processor time from the one that is measured.
  for (const { page } of racers) await page.close();
  return { node, code, visitors: { racer, stranger: [] } };
}

/** Opens a race with an empty cache over a mobile link, and returns what had passed when the first card was painted. */
export async function openCold(world, { node, code }, cookies) {
  const link = await new ThrottledLink(node, MOBILE).start();
  const visitor = await world.stranger(link, PHONE);
  await visitor.page.context().addCookies(cookies);
  await visitor.page.addInitScript(timeFirstCard);
  await visitor.open(`/r/${code}`);
  const { ms, at } = await visitor.page.evaluate(() => globalThis.firstCard);
  await visitor.page.close();
  return {
    ms,
    requests: link.requests.filter((request) => request.at <= at),
    bytes: link.packets.reduce((sum, packet) => sum + (packet.at <= at ? packet.bytes : 0), 0),
  };
}

/** Runs in the page, and resolves `firstCard` once a card has been painted on the table. */
export function timeFirstCard() {
  globalThis.firstCard = new Promise((resolve) => {
    // A task queued from an animation frame runs once that frame has been painted.
    const painted = () => resolve({ ms: Math.round(performance.now()), at: Date.now() });
    const look = () =>
      document.querySelector(".pile [data-suit]") ? setTimeout(painted) : requestAnimationFrame(look);
    look();
  });
}
