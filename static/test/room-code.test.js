import assert from "node:assert/strict";
import { test } from "node:test";
import { readRoomCode } from "../web/js/net/room-code.js";
import { isLoopback } from "../web/js/ui/loopback.js";

test("a code is read however it was typed or pasted", () => {
  for (const typed of [
    "AB10CD",
    " ab1 0cd\n",
    "abl-ocd",
    "ABI–0CD",
    "ＡＢ１０ＣＤ",
    "AB1\u200b0CD",
    "http://192.168.1.4:8080/r/ab10cd",
    "Race me! https://cards.test/r/AB10CD/?from=chat",
  ]) {
    assert.deepEqual(readRoomCode(typed), { code: "AB10CD", watch: false }, typed);
  }
  assert.deepEqual(readRoomCode("cards.test/watch/AB10CD"), { code: "AB10CD", watch: true });
});

test("anything else is not a code", () => {
  for (const typed of ["", "AB10C", "AB10CDE", "AB/../", "https://cards.test/", "さくらさくら"]) {
    assert.equal(readRoomCode(typed), null, typed);
  }
});

test("only links that stay on this computer are loopback", () => {
  const loopback = ["localhost:8080", "app.localhost", "127.0.0.1", "127.8.0.2:80", "[::1]:8080", "0.0.0.0"];
  const reachable = ["192.168.1.4:8080", "localhost.cards.test", "127.0.0.1.cards.test", "[fd00::1]"];
  assert.deepEqual(
    [...loopback, ...reachable].filter((host) => isLoopback(`http://${host}/r/AB10CD`)),
    loopback,
  );
});
