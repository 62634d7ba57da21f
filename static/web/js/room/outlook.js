/** @import { Member, Room } from "../net/types.js" */
import { seated } from "../text/describe.js";
import { displayName } from "../ui/people.js";

/**
 * One line on what the next race is waiting for.
 * @param {Room} room
 * @param {Member | null} me
 */
export function outlook(room, me) {
  const racers = seated(room);
  const hostStarts = room.hostStarts && me;
  if (hostStarts && room.hostId === me.playerId) {
    const people = racers.filter((racer) => racer !== me && !racer.bot);
    const ready = people.filter((racer) => racer.ready).length;
    return `${people.length > 0 ? `${ready} of ${people.length} ready. ` : ""}It starts when you say.`;
  }
  if (hostStarts && me.role === "racer")
    return me.ready
      ? "You are ready. Waiting for the host to start."
      : "The host starts the race. Are you ready?";
  if (me?.role !== "racer") {
    if (me?.waiting) return "You are in line for the next free seat.";
    if (room.locked && !me) return "This room is locked, so you can only watch.";
    return racers.length < room.seats
      ? "You are watching. There is a seat if you want it."
      : "You are watching.";
  }
  const rivals = racers.filter(({ playerId }) => playerId !== me.playerId);
  if (rivals.length === 0) {
    if (room.public && me.ready) return "Looking for rivals. Bots will fill in.";
    return room.hostId === me.playerId
      ? "Invite a friend, add a bot or start alone."
      : "Waiting for a rival.";
  }
  if (room.autoStartAt) return me.ready ? "You are in." : "Get ready to be in it.";
  if (!me.ready) {
    const eager = rivals.filter(({ ready, bot }) => ready && !bot);
    if (eager.length > 0) return `${names(eager, room)} ${eager.length === 1 ? "is" : "are"} ready. Are you?`;
    if (rivals.every(({ bot }) => bot)) return "Ready when you are.";
    return room.public ? "It starts once two people are ready." : "It starts when everyone is ready.";
  }
  const awaited = rivals.filter(({ ready, bot, idle, online }) => !ready && !bot && !idle && online);
  return `You are ready. Waiting for ${awaited.length > 0 ? names(awaited, room) : "a rival"}.`;
}

/**
 * Whether I have just raced no person, and the next race waits only for me.
 * @param {Room} room
 * @param {Member} me
 */
export function rivalAwaits(room, me) {
  const alone = room.race?.racers.every(({ bot, playerId }) => bot || playerId === me.playerId);
  const rivals = seated(room).filter(({ bot, playerId }) => !bot && playerId !== me.playerId);
  const waiting = rivals.length > 0 && rivals.every(({ ready, learning }) => ready && !learning);
  return Boolean(room.public && !room.hostStarts && alone && waiting);
}

/**
 * @param {Member[]} people
 * @param {Room} room
 */
function names(people, room) {
  const [first, second] = people.slice(0, 2).map((person) => displayName(person, room.members));
  if (people.length > 2) return `${first} and ${people.length - 1} others`;
  return second ? `${first} and ${second}` : first;
}
