/** @import { Difficulty, Player } from "../net/types.js" */

/** @typedef {"scheduled" | "running" | "finished" | "cancelled"} CupState */

/**
 * @typedef {object} Round
 * @property {number} number From 1.
 * @property {string} game
 * @property {Difficulty} difficulty
 * @property {"scheduled" | "running" | "finished" | "skipped"} state
 * @property {boolean} void
 * @property {string | null} raceId A live round's.
 * @property {number} racerCount
 */

/**
 * @typedef {object} Cup
 * @property {string} id
 * @property {string} title
 * @property {string | null} description
 * @property {"live" | "anytime"} pace
 * @property {"points" | "knockout"} format
 * @property {CupState} state
 * @property {boolean} public
 * @property {boolean} duel
 * @property {Player[]} duellists The challenger first. Empty unless it is a duel.
 * @property {Player | null} organiser
 * @property {string | null} roomCode
 * @property {number} createdAt
 * @property {number | null} startsAt Null waits for the host.
 * @property {number | null} endsAt
 * @property {number | null} endedAt
 * @property {number} breakS
 * @property {boolean} hostStarts
 * @property {boolean} rated
 * @property {number} seats
 * @property {number} timeLimitS
 * @property {number | null} finishWindowS
 * @property {boolean} entriesOpen Whether someone could enter now.
 * @property {boolean} entriesClosed The organiser's switch.
 * @property {number} entrantCount
 * @property {Round[]} rounds
 * @property {number | null} nextRound
 * @property {number | null} nextRoundAt
 * @property {string[]} teams
 * @property {boolean} balanceTeams
 * @property {"daily" | "weekly" | null} repeat
 * @property {string | null} timeZone
 * @property {{ id: string, number: number, season: number, previousId: string | null, nextId: string | null, url: string } | null} series
 * @property {Player[]} winners
 */

/** @typedef {{ raceId: string, place: number, points: number, timeMs: number | null, bestLeft: number }} RoundResult */

/**
 * @typedef {object} CupStanding
 * @property {Player} player
 * @property {number} place
 * @property {number} points
 * @property {number} clears
 * @property {number | null} team An index into the cup's teams.
 * @property {number | null} outAfter The round in which they were knocked out.
 * @property {boolean} disqualified
 * @property {(RoundResult | null)[]} rounds
 */

/** @typedef {{ team: number, name: string, place: number, points: number, memberCount: number, rounds: (number | null)[] }} TeamStanding */

/**
 * A cup with one page of its table.
 * @typedef {{ cup: Cup, standings: CupStanding[], size: number, nextCursor: string | null, teams: TeamStanding[] }} CupView
 */

/**
 * The viewer's part in a cup.
 * @typedef {object} You
 * @property {boolean} organiser
 * @property {CupStanding | null} standing Null unless they have entered.
 * @property {({ roomCode: string, raceId: string, finished: boolean } | null)[]} attempts By round, in an any-time cup.
 */

/** @typedef {CupView & { now: number, inviteUrl: string, you: You | null }} CupAnswer */

/** @typedef {Cup & { place?: number | null, points?: number | null, entered?: boolean, roundsLeft?: number }} ListedCup */

/**
 * @typedef {object} Season
 * @property {{ id: string, title: string, repeat: Cup["repeat"], currentId: string, season: number, seasonCount: number }} series
 * @property {(Pick<Cup, "id" | "state" | "startsAt" | "entrantCount" | "winners"> & { number: number })[]} cups
 * @property {{ player: Player, place: number, points: number, cupCount: number, cupsWon: number }[]} standings
 * @property {number} size
 * @property {string | null} nextCursor
 */

export {};
