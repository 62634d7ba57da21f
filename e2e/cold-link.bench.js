// Times a cold link to a race under way. Run it with `make bench-client`; VERBOSE=1 lists the requests.
import { closeBrowser } from "./support/browser.js";
import { openCold, raceUnderWay } from "./support/cold-link.js";
import { World } from "./support/world.js";

const RUNS = 5;

const world = new World();
try {
  const race = await raceUnderWay(world);
  for (const [who, cookies] of Object.entries(race.visitors)) {
    const runs = [];
    for (let i = 0; i < RUNS; i++) runs.push(await openCold(world, race, cookies));
    const times = runs.sort((a, b) => a.ms - b.ms).map(({ ms }) => ms);
    const { ms, requests, bytes } = runs[Math.floor(RUNS / 2)];
    console.log(
      `${who}: cards in ${ms} ms (median of ${times.join(", ")}), ${requests.length} requests, ${bytes} bytes`,
    );
    if (process.env.VERBOSE)
      for (const { at, path } of requests) console.log(`  +${at - requests[0].at} ms ${path}`);
  }
} finally {
  await world.close();
  await closeBrowser();
}
