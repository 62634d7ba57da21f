/** @import { RoomSession } from "../net/session.js" */
import { describeStanding } from "../account/standing.js";
import { whoAmI } from "../app/identity.js";
import { toast } from "../ui/toast.js";

/**
 * Says why the player's name has changed, if a moderator changes it while they are in the room.
 * @param {{ session: RoomSession, signal: AbortSignal }} visit
 */
export function explainForcedName({ session, signal }) {
  let known = session.member?.name;
  async function check() {
    const before = known;
    known = session.member?.name ?? known;
    if (!before || before === known) return;
    // Home and their profile say it too.
    const me = await whoAmI().catch(() => null);
    if (me?.nameLocked) toast(describeStanding(me));
  }
  session.on("room", check, signal);
}
