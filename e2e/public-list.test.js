import { PHONE } from "./support/browser.js";
import { becomes, says, shown } from "./support/expect.js";
import { startRace } from "./support/race.js";
import { scenario } from "./support/scenario.js";

scenario("public rooms appear in the list unasked, can be filtered, and can be joined", async (world) => {
  const [near, far] = await world.twoNodes();
  const visitor = await world.player(near, "Vi", PHONE);
  const lists = (...names) => becomes(() => visitor.listedRooms(), names);
  await visitor.open("/");
  await shown(visitor.heading("The tables are quiet"));

  const ann = await world.player(far, "Ann");
  await ann.host({ title: "Unlisted" });
  const bo = await world.player(far, "Bo");
  await bo.host({ title: "Gentle", public: true, game: "fourteen", difficulty: "easy", rated: false });
  await lists("Gentle");
  const cy = await world.player(far, "Cy");
  await cy.host({ title: "Fierce", public: true, game: "exit", difficulty: "hard", seats: 1 });
  await lists("Fierce", "Gentle");
  await says(visitor.listedRoom("Gentle"), /Fourteen Out · Easy.*Casual.*Waiting.*1\/8/is);
  await startRace([cy]);
  await says(visitor.listedRoom("Fierce"), /Exit · Hard.*Rated once two people race.*Racing.*1\/1/is);

  for (const [by, choice, room, any] of [
    ["game", "Exit", "Fierce", "Any game"],
    ["difficulty", "Easy", "Gentle", "Any difficulty"],
    ["state", "Racing", "Fierce", "Any state"],
    ["state", "Seat free", "Gentle", "Any state"],
    ["rating", "Rated", "Fierce", "Rated or not"],
    ["rating", "Casual", "Gentle", "Rated or not"],
  ]) {
    await visitor.filterRooms(by, choice);
    await lists(room);
    await visitor.filterRooms(by, any);
    await lists("Fierce", "Gentle");
  }

  await visitor.filterRooms("game", "Fourteen Out");
  await visitor.filterRooms("difficulty", "Hard");
  await shown(visitor.heading("No room fits those filters"));
  await bo.send({ type: "settings", difficulty: "hard" });
  await lists("Gentle");

  // Join arrives ready, and a race would take the seats off the page.
  await bo.send({ type: "settings", hostStarts: true });
  await visitor.press(visitor.role("link", "Join Gentle"));
  for (const player of [visitor, bo]) await becomes(() => player.seatedNames(), ["Bo", "Vi"]);
});
