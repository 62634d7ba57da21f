/**
 * Stands in for the browser's WebSocket, fetch, clock and timers for the length of one test.
 * @returns The sockets opened so far, the `server` that answers HTTP, and ways to let time pass.
 */
export function fakeNetwork(t) {
  const sockets = [];
  /** A `status` of 0 refuses the connection, and null never answers. */
  const server = { status: 200, requests: [] };
  let now = 0;
  const events = new EventTarget();

  class FakeSocket {
    static OPEN = 1;
    readyState = 0;
    sent = [];

    constructor(url) {
      this.url = new URL(url);
      sockets.push(this);
    }

    send(text) {
      this.sent.push(JSON.parse(text));
    }

    close() {
      this.readyState = 3;
    }

    /** Plays the server, completing the handshake first if need be. */
    say(message) {
      if (this.readyState === 0) {
        this.readyState = 1;
        this.onopen?.();
      }
      this.onmessage?.({ data: JSON.stringify(message) });
    }

    hangUp(code) {
      this.readyState = 3;
      this.onclose?.({ code });
    }
  }

  Object.assign(globalThis, {
    WebSocket: FakeSocket,
    location: { origin: "https://cards.test" },
    addEventListener: events.addEventListener.bind(events),
    removeEventListener: events.removeEventListener.bind(events),
  });
  t.mock.timers.enable({ apis: ["setTimeout"] });
  t.mock.method(performance, "now", () => now);
  t.mock.method(globalThis, "fetch", (url) => {
    server.requests.push(url);
    if (server.status === null) return new Promise(() => {});
    if (server.status === 0) return Promise.reject(new TypeError("Failed to fetch"));
    return Promise.resolve(new Response(null, { status: server.status }));
  });

  function wait(ms) {
    // In steps, so that a timer set by a timer is measured from when the first one fired.
    for (const end = now + ms; now < end; ) {
      now += 10;
      t.mock.timers.tick(10);
    }
  }

  return {
    sockets,
    server,
    fire: (type) => events.dispatchEvent(new Event(type)),
    wait,
    /** Like `wait`, but lets HTTP answers arrive meanwhile. */
    async elapse(ms) {
      for (const end = now + ms; now < end; ) {
        wait(100);
        await new Promise(setImmediate);
      }
    },
  };
}
