/** @import { Person, Player, Result, Room } from "../net/types.js" */

/** @typedef {{ path: string, code: string | null }} Invite */

/**
 * A cup with nothing that leads to it.
 * @typedef {object} ScreenCup
 * @property {string} title
 * @property {"live" | "anytime"} pace
 * @property {"points" | "knockout"} format
 * @property {"scheduled" | "running" | "finished" | "cancelled"} state
 * @property {number | null} startsAt
 * @property {number | null} endsAt
 * @property {boolean} entriesOpen
 * @property {number} entrantCount
 * @property {string[]} games One for each round.
 * @property {ScreenStanding[]} standings The first 100.
 * @property {{ name: string, place: number, points: number }[]} teams
 */

/**
 * @typedef {object} ScreenStanding
 * @property {Player} player
 * @property {number} place
 * @property {number} points
 * @property {(number | null)[]} rounds The points of each.
 * @property {string | null} team
 * @property {number | null} outAfter
 * @property {boolean} disqualified
 */

/** @typedef {{ screen: { id: string, hasRoom: boolean, invite: Invite | null }, cup: ScreenCup | null }} ScreenView */

/** @typedef {{ room: Room | null, result: Result | null, cup: ScreenCup | null }} Subject What there is to show. */
/** @typedef {"waiting" | "closed" | "lobby" | "race" | "results" | "table" | "podium"} Scene */

/**
 * A row of the results or of a table.
 * @typedef {Person & { place: number, value: string, cells?: (number | null)[], note?: string, dim?: boolean, unplaced?: boolean }} Line
 */

/** @typedef {{ label: string, columns: string[], unit: string, lines: Line[], more: number }} Listing */

/** @typedef {{ element: HTMLElement, update(): void, tick(): void, destroy(): void }} SceneView */

export {};
