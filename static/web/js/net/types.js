// The shapes in internal/protocol/apidoc. Import them with `@import { Room } from "./types.js"`.

/** @import { RoomSession } from "./session.js" */

/** @typedef {string} Card A rank then a suit, such as "TH". */
/** @typedef {Card[][]} Piles Each runs from its buried card to its exposed one. */
/** @typedef {"lobby" | "countdown" | "racing" | "results"} Phase */
/** @typedef {"race" | "solo" | "daily" | "ghost" | "practice" | "cup"} Mode */
/** @typedef {"easy" | "medium" | "hard"} Difficulty */
/** @typedef {Difficulty | "expert"} BotLevel */
/** @typedef {"racing" | "cleared" | "resigned" | "timed_out"} RunState */
/** @typedef {"remove" | "draw" | "shift" | "undo" | "restart" | "rescue" | "hint" | "resign"} Action */
/** @typedef {"clap" | "fire" | "wow" | "laugh" | "oops" | "gg"} Reaction */
/** @typedef {{ action: Action, cards?: Card[], to?: number }} Play A draw names no card, and a shift goes `to` a pile. */
/** @typedef {{ id: string, name: string }} Player */
/** @typedef {{ id: string, name: string, rules: string, summary: string, main: boolean, pairsOnly: boolean, pilesOnly: boolean }} Game */
/** @typedef {{ playerId: string, name: string, bot?: boolean }} Person */
/** @typedef {{ playerId: string, name: string, bot: boolean, startDelayS?: number }} Racer */
/** @typedef {{ code: string, message: string }} Unranked */
/** @typedef {{ value: number, change: number, provisional: boolean }} Rating */

/**
 * @typedef {object} Ghost
 * @property {string} raceId
 * @property {string} playerId
 * @property {string} name
 * @property {RunState} state
 * @property {number} bestLeft
 * @property {number | null} timeMs
 */

/**
 * @typedef {object} Settings
 * @property {string} game
 * @property {string | null} title
 * @property {boolean} public
 * @property {number} seats
 * @property {Difficulty} difficulty
 * @property {number | null} timeLimitS
 * @property {boolean} rated
 * @property {string | null} dealCode
 * @property {number} firstTo
 * @property {boolean} locked
 * @property {number | null} [finishWindowS]
 * @property {boolean} [hostStarts]
 * @property {"on" | "reactions" | "off"} [chat]
 */

/** @typedef {{ playerId: string, game: string, roomCode: string }} Seeker Someone who wants a rival. */
/** @typedef {{ online: number, waiting: number, seekers: Seeker[] }} Activity */

/**
 * @typedef {object} Member
 * @property {string} playerId
 * @property {string} name
 * @property {"racer" | "watcher"} role
 * @property {boolean} ready
 * @property {boolean} online
 * @property {boolean} bot
 * @property {BotLevel | null} level
 * @property {boolean} waiting
 * @property {boolean} learning The next start is held while they go through the guide.
 * @property {boolean} idle
 * @property {number} [startDelayS]
 * @property {"knocked_out" | "disqualified"} [barred] Why they can only watch a cup.
 */

/**
 * A room's part in a cup.
 * @typedef {object} RoomCup
 * @property {string} id
 * @property {string} title
 * @property {"scheduled" | "running" | "finished" | "cancelled"} state
 * @property {number} rounds
 * @property {number} round The latest to begin, or 0.
 * @property {number | null} nextRound Null from the start of one round until it is counted.
 * @property {number | null} nextStartAt Null waits for the host.
 */

/** @typedef {Omit<Ghost, "raceId"> & { progress: { atMs: number, left: number }[] }} EarlierRun An entrant who went before. */

/**
 * @typedef {object} Race
 * @property {string} id
 * @property {string} game
 * @property {Difficulty | null} difficulty Null for a named deal that is not proved winnable.
 * @property {boolean | null} dealWinnable
 * @property {boolean} rated
 * @property {number} startsAt
 * @property {number | null} endsAt
 * @property {Racer[]} racers
 * @property {string[]} [missedBy] Those who have lost their run without seeing the cards.
 * @property {Ghost | null} ghost
 * @property {{ id: string, round: number }} [cup] The round whose deal this is.
 */

/** @typedef {{ playerId: string, name: string, racesWon: number }} Tally */
/** @typedef {Tally & { bot: boolean, place: number, points: number }} SeriesStanding */

/**
 * @typedef {object} Series
 * @property {number} raceCount
 * @property {string | null} winnerId
 * @property {Tally[]} tallies
 * @property {SeriesStanding[]} [standings]
 * @property {{ raceId: string, number: number, game: string, winnerId: string | null }[]} [races]
 */

/**
 * @typedef {object} RoomState
 * @property {string} code
 * @property {Mode} mode
 * @property {string | null} day
 * @property {Phase} phase
 * @property {string | null} hostId
 * @property {string | null} [ownerId]
 * @property {string | null} [ownerName]
 * @property {number} [removedCount]
 * @property {boolean | null} dealWinnable
 * @property {number | null} autoStartAt
 * @property {Member[]} members
 * @property {number} audience
 * @property {Series} series
 * @property {Race} [race]
 * @property {RoomCup} [cup]
 */

/** @typedef {Settings & RoomState} Room */
/** @typedef {{ room: Room, inviteUrl: string }} Invitation */
/** @typedef {{ piles: Piles, stock?: Card[], waste?: Card[], reserve?: Card[], redeals?: number }} Position */
/** @typedef {{ covers?: number[][], shifts?: boolean, stockRule?: "waste" | "piles" | "refill" }} Mechanics */
/** @typedef {Mechanics & { summary: string, matches: Card[][], advice: Record<string, string> }} Rules */
/** @typedef {({ winnable: true } & Play) | { winnable: false | null }} Hint Null is undecided. */
/** @typedef {{ kept: number, mistake: Play | null }} Rescued */
/** @typedef {{ playerId: string } & Position} BoardEntry */
/** @typedef {{ id: number, playerId: string, name: string, text: string, at: number, key?: string }} ChatLine */

/**
 * @typedef {object} Progress
 * @property {string} playerId
 * @property {number} left
 * @property {number} bestLeft
 * @property {RunState} state
 * @property {number | null} timeMs
 * @property {number | null} frozenUntil
 */

/**
 * @typedef {object} Standing
 * @property {string} playerId
 * @property {string} name
 * @property {boolean} bot
 * @property {number} place
 * @property {RunState} state
 * @property {number} bestLeft
 * @property {number | null} timeMs
 * @property {number} moves
 * @property {number} score
 * @property {Unranked | null} unranked
 * @property {Rating | null} rating
 * @property {{ code: string, message: string } | null} [uncounted] why a rated race did not count, or not in full
 * @property {number} [startDelayS]
 * @property {boolean} [absent]
 */

/**
 * @typedef {object} Result
 * @property {string} raceId
 * @property {string} game
 * @property {string} rules
 * @property {Mode} mode
 * @property {string | null} day
 * @property {Ghost | null} ghost
 * @property {string} dealCode
 * @property {Difficulty | null} difficulty
 * @property {boolean | null} dealWinnable
 * @property {boolean} rated
 * @property {Standing[]} standings
 */

/** @typedef {Play & { seq: number, atMs: number, left: number }} LoggedMove */
/** @typedef {{ playerId: string, moves: LoggedMove[] }} Run */

/**
 * @typedef {object} RaceLog
 * @property {number} startsAt
 * @property {number} endedAt
 * @property {number} durationMs
 * @property {Position | null} opening
 * @property {number | null} closedUntil
 * @property {Run[] | null} runs
 * @property {{ id: string, round: number }} [cup] Only for those who raced it.
 */

/** @typedef {Result & RaceLog} RaceRecord */

/**
 * @typedef {object} BoardMessage
 * @property {"board"} type
 * @property {string} raceId
 * @property {number} seq
 * @property {number} epoch
 * @property {Piles} piles
 * @property {number} left
 * @property {RunState} state
 * @property {number | null} frozenUntil
 * @property {Position} opening
 * @property {Play[]} line
 * @property {Hint | null} [hint]
 * @property {Rescued | null} [rescued]
 * @property {number} hintFreezeMs
 * @property {number} rescueFreezeMs
 * @property {Rules} mechanics
 */

/**
 * @typedef {object} AckMessage
 * @property {"ack"} type
 * @property {string} raceId
 * @property {number} seq
 * @property {number} left
 * @property {Piles | null} [piles]
 * @property {number | null} [frozenUntil]
 * @property {number | null} [rescueFreezeMs]
 * @property {Hint | null} [hint]
 * @property {Rescued | null} [rescued]
 */

/** @typedef {{ type: "error", code: string, message: string, seq?: number, topic?: string, key?: string }} ErrorMessage */

/**
 * What the server sends, by type.
 * @typedef {object} ServerMessages
 * @property {{ type: "room", now: number, room: Room }} room
 * @property {BoardMessage} board
 * @property {AckMessage} ack
 * @property {{ type: "progress", raceId: string, endsAt: number | null, racers: Progress[] }} progress
 * @property {{ type: "boards", raceId: string, boards: BoardEntry[] }} boards
 * @property {{ type: "result" } & Result} result
 * @property {{ type: "chat", lines: ChatLine[] }} chat
 * @property {{ type: "chat_edit", removed: number[], names: Record<string, string> }} chat_edit
 * @property {{ type: "names", topic: string, players: Player[] }} names
 * @property {{ type: "reaction", playerId: string, reaction: Reaction }} reaction
 * @property {{ type: "activity" } & Activity} activity
 * @property {{ type: "rooms", topic: string, rooms: Room[] }} rooms
 * @property {{ type: "leaderboard", topic: string } & BoardPage} leaderboard
 * @property {{ type: "pong", t: number, now: number }} pong
 * @property {ErrorMessage} error
 */

/** @typedef {ServerMessages[keyof ServerMessages]} ServerMessage */

/**
 * @typedef {object} MoveMessage
 * @property {"move"} type
 * @property {string} raceId
 * @property {number} seq
 * @property {Action} action
 * @property {Card[]} [cards]
 * @property {number} [to]
 * @property {number} [epoch]
 */

/**
 * @typedef {MoveMessage
 *   | { type: "ready", ready: boolean }
 *   | { type: "ping", t: number }
 *   | { type: "seat", seated: boolean }
 *   | { type: "leave" | "skip" | "switch" | "start" }
 *   | { type: "rename", name: string }
 *   | { type: "say", text: string, key?: string }
 *   | { type: "react", reaction: Reaction }
 *   | ({ type: "settings" } & Partial<Settings>)
 *   | { type: "add_bot", level: BotLevel }
 *   | { type: "kick" | "hand_over" | "readmit", playerId: string }
 *   | { type: "start_delay", playerId: string, startDelayS: number }
 *   | { type: "subscribe" | "unsubscribe", topic: string }} ClientMessage
 */

/** @typedef {"moved" | "kicked" | "gone" | "left" | "forbidden"} Ending */
/** @typedef {"connecting" | "open" | "reconnecting" | "closed" | Ending} Status */

/** @typedef {{ element: HTMLElement, destroy(): void }} View */

/**
 * A row of a leaderboard.
 * @typedef {object} Entry
 * @property {number} rank
 * @property {Player} player
 * @property {number} value
 * @property {number} at
 * @property {string} raceId
 * @property {boolean} provisional
 * @property {Unranked | null} unranked
 */

/** @typedef {{ entries: Entry[], size: number, pinned: Entry | null, nextCursor: string | null }} BoardPage */

/** @typedef {{ roomCode: string, raceId: string, standing: Standing | null }} Attempt */
/** @typedef {{ day: string, nextAt: number, now: number, attempt: Attempt | null }} Daily */

/**
 * A room that this tab is connected to. It can outlive the room's page.
 * @typedef {{ session: RoomSession, games: Game[], invitation: Invitation }} OpenRoom
 */

/**
 * What the parts of a room's page share. Its signal is aborted as the page goes.
 * @typedef {{ session: RoomSession, games: Game[], inviteUrl: string, mode: Mode, signal: AbortSignal }} Visit
 */

export {};
