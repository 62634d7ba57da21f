/** @import { Difficulty, Player } from "../net/types.js" */
import { navigate } from "../app/router.js";
import { api } from "../net/api.js";
import { getPref } from "../state/prefs.js";
import { currentPath } from "../state/site.js";
import { actionButton } from "../ui/action.js";
import { toast } from "../ui/toast.js";

/**
 * Sends a friend a duel and goes to its page. No attempt begins until the player asks for it there.
 * @param {Player} friend
 * @param {{ game: string, difficulty?: Difficulty }} [terms] By default, the game chosen on home.
 */
export async function challenge({ id, name }, terms = { game: getPref("game") }) {
  const address = currentPath();
  const { cup } = await api("POST", "/duels", { playerId: id, ...terms });
  if (currentPath() === address) navigate(`/cups/${cup.id}`);
  toast(`Challenged ${name} to a duel`);
}

/** @param {Player} friend */
export function duelButton(friend) {
  return actionButton("small", `Duel ${friend.name}`, () => challenge(friend), "Duel");
}
