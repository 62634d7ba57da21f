// Friends' parts of the screen, and steps that set a scene with them.

export const idOf = async (player) => (await player.api("GET", "/me")).player.id;

/** Sends a friend request, or accepts one. */
export async function ask(player, other) {
  await player.api("PUT", `/me/friends/${await idOf(other)}`);
}

export async function befriend(player, other) {
  await ask(player, other);
  await ask(other, player);
}

export const inboxAlert = (player) => player.role("region", "New in your inbox");

export const friendRow = (player, name) =>
  player.role("list", "Friends").getByRole("listitem").filter({ hasText: name });
