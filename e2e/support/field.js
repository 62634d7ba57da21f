// A large field of people, played from one tab.

/**
 * Seats `count` new players, ready, in a room. The tab's cookie changes hands as each is made, and a socket keeps
 * whoever opened it.
 */
export async function seatField(tab, code, count) {
  await tab.open("/healthz");
  await tab.page.evaluate(
    async ([code, count]) => {
      globalThis.field = [];
      for (let i = 1; i <= count; i++) {
        await fetch("/api/v1/players", {
          method: "POST",
          headers: { "Content-Type": "application/json" },
          body: JSON.stringify({ name: `Racer ${i}` }),
        });
        const socket = new WebSocket(`ws://${location.host}/api/v1/rooms/${code}/ws`);
        await new Promise((resolve) => socket.addEventListener("message", resolve));
        socket.send(JSON.stringify({ type: "ready", ready: true }));
        globalThis.field.push(socket);
      }
    },
    [code, count],
  );
}

/** Has each of the field play as many of a deal's pairs as `pairs` gives for them, and resign unless that clears it. */
export function playField(tab, { raceId, line }, pairs) {
  const runs = pairs.map((count) =>
    [...line.slice(0, count).map((cards) => ({ action: "remove", cards })), { action: "resign" }]
      .slice(0, line.length)
      .map((move, i) => JSON.stringify({ type: "move", raceId, seq: i + 1, ...move })),
  );
  return tab.page.evaluate((all) => {
    for (const [i, moves] of all.entries()) for (const move of moves) globalThis.field[i].send(move);
  }, runs);
}
