/** @import { Player } from "../net/types.js" */

/** @typedef {{ won: number, lost: number, tied: number }} HeadToHead */

/**
 * A friend, or someone with a request either way.
 * @typedef {object} Friend
 * @property {Player} player
 * @property {"sent" | "received" | "friends"} state
 * @property {boolean} online
 * @property {HeadToHead | null} record
 */

/** @typedef {Friend["state"] | "none" | "blocked"} Relation */

/**
 * @typedef {object} InboxContent
 * @property {{ id: string, kind: string, from: Player | null, roomCode: string | null, cupId?: string | null, cupTitle?: string | null, outcome?: string | null, at: number, expiresAt: number }[]} items
 * @property {{ player: Player, at: number }[]} requests
 */

/** @typedef {{ kind: "request", key: string, from: Player, at: number }} FriendRequest */
/** @typedef {{ kind: "invitation", key: string, from: Player, at: number, roomCode: string }} RoomInvitation The key is its id. */
/** @typedef {{ kind: "cup", key: string, from: Player | null, at: number, cupId: string, text: string, quiet: boolean }} CupNews A quiet one raises no alert. */
/** @typedef {FriendRequest | RoomInvitation | CupNews} InboxEntry */

export {};
