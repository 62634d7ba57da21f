# The server copies these definitions into both documents that it serves.
$schema: https://json-schema.org/draft/2020-12/schema
title: What HTTP bodies and socket messages have in common
$defs:
  Instant:
    description: Unix milliseconds on the store's clock, which `room` and `pong` messages give as `now`.
    type: integer
    format: int64
  PlayerId:
    description: Names a person or a bot. Opaque.
    type: string
    minLength: 1
    examples: [&ada 0b6f3a52-8c1e-4d7a-9f24-5e8d1c7b3a90]
  RaceId:
    description: Names a race. Opaque.
    type: string
    minLength: 1
    examples: [&raceId 7d2c9e14-3b5a-4f86-a1c0-92e4b6d8f357]
  GameId:
    description: An `id` from `GET /api/v1/games`. More may be added.
    type: string
    examples: [fourteen, exit, nestor, pyramid, baroness, elevens]
  Day: {description: A UTC date., type: string, pattern: '^\d{4}-\d\d-\d\d$'}
  Cursor: {description: "The `cursor` of the next page, or null on the last.", type: [string, "null"]}
  Difficulty: {type: string, enum: [easy, medium, hard]}
  DealDifficulty:
    description: Null for a named deal that is not proved winnable.
    anyOf: [{$ref: "#/$defs/Difficulty"}, {type: "null"}]
  DealWinnable:
    description: >-
      Whether the deal can be cleared, or null if the solver cannot decide. True of any that the server picks.
    type: [boolean, "null"]
  BotLevel: {type: string, enum: [easy, medium, hard, expert]}
  Reaction: {type: string, enum: [clap, fire, wow, laugh, oops, gg]}
  Mode:
    description: All but `race` are for one player. `cup` is an attempt at a round of an any-time cup; a live cup's rounds are `race`.
    type: string
    enum: [race, solo, daily, ghost, practice, cup]
  Phase:
    description: A room stays in `results` until its next countdown.
    type: string
    enum: [lobby, countdown, racing, results]
  RunState:
    description: How one racer's run stands. All but `racing` are final.
    type: string
    enum: [racing, cleared, resigned, timed_out]
  BestLeft: {type: integer, minimum: 0, description: The fewest cards the racer has had left.}
  ClearTime: {description: "Milliseconds from the start to the clear, or null without one.", type: [integer, "null"]}
  Refusal:
    description: Why a request was turned down, with nothing changed.
    type: object
    required: [code, message]
    properties:
      code:
        description: |
          For programs. More may be added.
          - `bad_message`: a frame that is not a known, well-formed message
          - `bad_request` (400): a value that is not allowed
          - `unauthorized` (401): no token, or an unknown one
          - `forbidden` (403): a cross-site request, a banned player, or someone else's daily attempt
          - `kicked`: the host removed this player
          - `not_found` (404), `bad_method` (405), `too_large` (413), `internal` (500)
          - `wrong_phase` (409): not possible at this point of a race
          - `room_full`: no seat is free, or no place for another watcher
          - `not_upgraded` (426): a socket route reached without the WebSocket headers
          - `rate_limited` (429), `unavailable` (503): wait, then send the same again
          - `not_host`, `not_member`: only the host, or only a member, may do that
          - `moved`: play moved to another tab
          - `illegal_move`: the rules do not allow it
          - `bad_seq`: not the racer's next `seq`, nor a repeat of an earlier move
          - `not_racing`: no such race is under way for this player
          - `frozen`: the racer is frozen after a hint or rescue
          - `too_many_moves`: the run has reached its limit of actions, and only `resign` is left
        type: string
        enum: [bad_message, bad_method, bad_request, bad_seq, forbidden, frozen, illegal_move, internal, kicked, moved,
          not_found, not_host, not_member, not_racing, not_upgraded, rate_limited, room_full, too_large, too_many_moves,
          unauthorized, unavailable, wrong_phase]
      message: {type: string, description: For a player to read.}

  # Cards and play

  Card: {description: "A rank, then a suit. `TH` is the ten of hearts.", type: string, pattern: "^[A2-9TJQK][CDHS]$"}
  Cards: {type: array, items: {$ref: "#/$defs/Card"}}
  Position:
    description: Where the cards lie. Every card is face up, and a run is cleared when none is left anywhere.
    type: object
    required: [piles]
    properties:
      piles:
        description: >-
          Each from its buried card to its exposed one; an emptied pile is `[]`. A place in a pyramid or a grid is a
          pile of one card or none.
        type: array
        items: {$ref: "#/$defs/Cards"}
      stock: {$ref: "#/$defs/Cards", description: In games with a stock. Its last card is the next to leave.}
      waste: {$ref: "#/$defs/Cards", description: In games with a waste. Its last card is on top.}
      reserve: {$ref: "#/$defs/Cards", description: In games with a reserve. All of its cards are free.}
      redeals: {type: integer, minimum: 1, description: How often the waste may yet be turned over. Absent at 0.}
    examples: [{piles: [[KS, 4H], [9C], [], [5D]], stock: [2C, QH], waste: [7S, 6D], redeals: 2}]
  Play:
    description: What a racer does to the cards.
    type: object
    required: [action]
    properties:
      action: {type: string, enum: [remove, draw, shift]}
      cards: &cards
        description: For `remove`, one of the game's `matches`, in any order. For `shift`, the one card to move.
        $ref: "#/$defs/Cards"
      to: &to {type: integer, minimum: 0, description: "For `shift`, the index of an empty pile, from 0."}
    examples: [{action: remove, cards: [4H, 9C]}]
  Action:
    description: |
      A `Play`, or one of these:
      - `undo` takes back the last play, and `restart` all of them.
      - `hint` asks for a play that keeps the deal winnable. It freezes the racer, and is off in rated races.
      - `rescue`, at a dead end, returns to the last position that can be cleared. It freezes the racer.
      - `resign` ends the run, and is allowed while frozen.
    type: object
    required: [action]
    properties:
      cards: *cards
      to: *to
      action: {type: string, enum: [remove, draw, shift, undo, restart, hint, rescue, resign]}
  Aid:
    description: What a hint or a rescue told the racer.
    type: object
    properties:
      hint:
        description: Has a play's fields only if `winnable` is true.
        type: object
        required: [winnable]
        properties:
          winnable: {type: [boolean, "null"], description: Null if the solver cannot decide.}
          action: {type: string, enum: [remove, draw, shift]}
          cards: *cards
          to: *to
        examples: [{winnable: true, action: draw}, {winnable: false}, {winnable: null}]
      rescued:
        type: object
        required: [kept, mistake]
        properties:
          kept: {type: integer, description: "How many plays of the line stand, from its first."}
          mistake:
            description: The play that lost the deal, or null if that was not proved.
            anyOf: [{$ref: "#/$defs/Play"}, {type: "null"}]
  Mechanics:
    description: >-
      All that is needed to predict the plays of any game. The free cards are the last of each pile that is not covered,
      the whole reserve, and those that `stockRule` adds. A position is a dead end when cards are left and no removal is
      possible, now or after any draws and shifts.
    type: object
    required: [summary, advice, matches]
    properties:
      summary: {type: string, description: The rule in one line.}
      matches:
        description: Every set of one, two or three cards that may be removed together once all are free.
        type: array
        items: {$ref: "#/$defs/Cards", minItems: 1, maxItems: 3}
      advice:
        description: For each rank, a sentence on what it leaves with.
        type: object
        additionalProperties: {type: string}
      covers:
        description: If present, lists for each pile the piles that must be empty before its card is free.
        type: array
        items: {type: array, items: {type: integer}}
      shifts: {type: boolean, description: "If true, a pile's free card may `shift` to any empty pile."}
      stockRule:
        description: |
          If present, how cards leave the stock.
          - `waste`: `draw` moves the stock's last card to the end of the waste, and the last card of each is
            free. With the stock empty and cards in the waste, `draw` spends one of the `redeals`, and the
            waste, reversed, becomes the stock.
          - `piles`: `draw` moves the stock's last card to each pile in turn. If fewer cards than piles then
            remain, they go to the reserve in the same way.
          - `refill`: after each removal, each empty pile in turn takes the stock's last card. There is no `draw`.
        type: string
        enum: [waste, piles, refill]
    examples:
      - summary: Remove cards that total 13.
        matches: [[KS], [4H, 9C], [6D, 7S]]
        advice: {K: A King leaves alone.}
        covers: [[1, 2], [], [], []]
        stockRule: waste

  # Rooms

  Player:
    type: object
    required: [id, name]
    properties:
      id: {$ref: "#/$defs/PlayerId"}
      name: {type: string, description: Names need not be unique.}
    examples: [{id: *ada, name: Ada}]
  Racer:
    description: An entrant in a race.
    type: object
    required: [playerId, name, bot, startDelayS]
    properties:
      playerId: {$ref: "#/$defs/PlayerId"}
      name: {type: string}
      bot: {type: boolean, description: True for the server's own bots only.}
      startDelayS:
        description: >-
          How many seconds after the race's `startsAt` this racer gets their cards, or 0. Their times include it. A
          member's is what the host has set for the next race.
        type: integer
        minimum: 0
  Settings:
    description: >-
      What a host chooses. A field that is null or left out keeps its value, or in a new room takes its default.
    type: object
    properties:
      game: {$ref: "#/$defs/GameId"}
      title: {type: string, description: Up to 40 characters. An empty string withdraws it.}
      public: {type: boolean, description: "Listed, and open to quick match. False at first."}
      seats: {type: integer, minimum: 1, maximum: 100, description: 8 at first.}
      difficulty: {$ref: "#/$defs/Difficulty", description: Medium at first.}
      timeLimitS: {type: integer, minimum: 30, maximum: 1800, description: In seconds. 300 at first.}
      finishWindowS:
        description: Seconds that a race goes on after its first clear, up to `timeLimitS`. 60 at first.
        type: integer
        minimum: 10
        maximum: 1800
      hostStarts: {type: boolean, description: "No race starts by itself, only by `start`. False at first."}
      chat: {$ref: "#/$defs/ChatMode", description: "`on` at first."}
      rated:
        description: >-
          Rate the races that have two people and a server-picked deal. If left out, it follows `public` when that is
          set or changed.
        type: boolean
      dealCode:
        description: >-
          The deal for the next race only, which also sets `game`. An empty string withdraws it. A daily deal is refused
          while it can still be attempted.
        type: string
      firstTo:
        description: Wins that take the series, or 0 for an open-ended one. Changing it starts a new series.
        type: integer
        minimum: 0
        maximum: 25
      locked: {type: boolean, description: "Newcomers, other than the owner, can only watch. An empty room unlocks."}
  Member:
    type: object
    allOf: [{$ref: "#/$defs/Racer"}]
    required: [role, ready, online, level, waiting, idle]
    properties:
      role: {type: string, enum: [racer, watcher], description: A racer has a seat.}
      ready: {type: boolean, description: "During a race, whether they will be ready for the next."}
      online: {type: boolean}
      level: {anyOf: [{$ref: "#/$defs/BotLevel"}, {type: "null"}], description: Null for a person.}
      waiting: {type: boolean, description: A watcher who is seated once the race is over and a seat is free.}
      learning: {type: boolean, description: The next start is held while they go through the guide.}
      idle: {type: boolean, description: Let the last race run out. Nobody waits for them until they send `ready`.}
      barred: {type: string, enum: [knocked_out, disqualified], description: Why they may only watch a live cup. Left out otherwise.}
  Activity:
    type: object
    required: [online, waiting, seekers]
    properties:
      online: {type: integer, minimum: 0, description: Players with a socket open on any node.}
      waiting: {type: integer, minimum: 0, description: Those of them whom quick match could bring a rival.}
      seekers:
        description: Up to 20 of those who are waiting.
        type: array
        items:
          type: object
          required: [playerId, game, roomCode]
          properties:
            playerId: {$ref: "#/$defs/PlayerId"}
            game: {$ref: "#/$defs/GameId"}
            roomCode: {type: string}
  Ghost:
    description: The run that a ghost race is against. Its moves are in that race's `runs`.
    type: object
    allOf: [{$ref: "#/$defs/Racer"}]
    required: [raceId, state, bestLeft, timeMs]
    properties:
      raceId: {$ref: "#/$defs/RaceId"}
      state: {$ref: "#/$defs/RunState"}
      bestLeft: {$ref: "#/$defs/BestLeft"}
      timeMs: {$ref: "#/$defs/ClearTime"}
  Deadline:
    description: >-
      When the race ends, which comes forward at the first clear, and in a room once it is over. Null with no time
      limit.
    anyOf: [{$ref: "#/$defs/Instant"}, {type: "null"}]
  FinishWindow:
    description: Seconds that a race goes on after its first clear, never more than its time limit. Null with no limit.
    type: [integer, "null"]
  Race:
    description: A room's current or latest race; absent before its first countdown.
    type: object
    required: [id, game, difficulty, dealWinnable, rated, startsAt, endsAt, finishWindowS, ghost, racers]
    properties:
      id: {$ref: "#/$defs/RaceId"}
      game: {$ref: "#/$defs/GameId"}
      difficulty: {$ref: "#/$defs/DealDifficulty"}
      dealWinnable: {$ref: "#/$defs/DealWinnable"}
      rated: {type: boolean}
      startsAt: {$ref: "#/$defs/Instant"}
      endsAt: {$ref: "#/$defs/Deadline"}
      finishWindowS: {$ref: "#/$defs/FinishWindow"}
      ghost: &ghost {anyOf: [{$ref: "#/$defs/Ghost"}, {type: "null"}], description: Null unless the mode is `ghost`.}
      racers: {type: array, items: {$ref: "#/$defs/Racer"}}
      cup: {$ref: "#/$defs/RaceCup"}
      missedBy:
        description: The racers who have lost their run without seeing the cards. Left out if there are none.
        type: array
        items: {$ref: "#/$defs/PlayerId"}
  RaceCup:
    description: The round of a cup whose deal this is, also in a ghost race or practice of a sealed round. Left out otherwise.
    type: object
    required: [id, round]
    properties:
      id: {type: string}
      round: {type: integer, minimum: 1}
  ScreenView:
    description: What a big screen shows besides its room. Only `invite` leads to the room or the cup.
    type: object
    required: [screen, cup]
    properties:
      screen:
        type: object
        required: [id, hasRoom, invite]
        properties:
          id: {type: string}
          hasRoom: {type: boolean, description: "Whether the screen's socket has a room, as all but an any-time cup's do."}
          invite:
            description: Null unless the host has chosen to show it.
            type: [object, "null"]
            required: [path, code]
            properties:
              path: {type: string, description: The path of the invite link.}
              code: {type: [string, "null"], description: The room's code.}
      cup:
        description: Null for an ordinary room. Fields are as in the cup's own answer.
        type: [object, "null"]
        required: [title, pace, format, state, startsAt, endsAt, entriesOpen, entrantCount, games, standings, teams]
        properties:
          title: {type: string}
          pace: {type: string, enum: [live, anytime]}
          format: {type: string, enum: [points, knockout]}
          state: {type: string, enum: [scheduled, running, finished, cancelled]}
          startsAt: {type: [integer, "null"]}
          endsAt: {type: [integer, "null"]}
          entriesOpen: {type: boolean}
          entrantCount: {type: integer}
          games: {type: array, items: {$ref: "#/$defs/GameId"}, description: One for each round.}
          standings:
            description: The first 100.
            type: array
            items:
              type: object
              required: [player, place, points, rounds, team, outAfter, disqualified]
              properties:
                player: {$ref: "#/$defs/Player"}
                place: {type: integer}
                points: {type: integer}
                rounds: {type: array, items: {type: [integer, "null"]}, description: "The points of each, or null if it was not raced."}
                team: {type: [string, "null"], description: Its name.}
                outAfter: {type: [integer, "null"]}
                disqualified: {type: boolean}
          teams:
            type: array
            items:
              type: object
              required: [name, place, points]
              properties:
                name: {type: string}
                place: {type: integer}
                points: {type: number}
  Series:
    description: A room's running score.
    type: object
    required: [raceCount, winnerId, tallies, standings, races]
    properties:
      raceCount: {type: integer}
      winnerId:
        description: Set from the race that reaches `firstTo` until the next begins.
        anyOf: [{$ref: "#/$defs/PlayerId"}, {type: "null"}]
      tallies:
        description: Most races won first.
        type: array
        items: {$ref: "#/$defs/Tally"}
      standings:
        description: >-
          Up to 200 racers, by most points, then most clears, then least time. Empty in a room for one.
        type: array
        items:
          type: object
          allOf: [{$ref: "#/$defs/Tally"}]
          required: [bot, place, points, clears, timeMs]
          properties:
            bot: {type: boolean}
            place: {type: integer, minimum: 1, description: "Equals share a place, and the next is skipped."}
            points:
              description: In each race, one for each racer placed strictly below who was not absent, and one for clearing.
              type: integer
            clears: {type: integer}
            timeMs: {type: integer, description: "The times of those clears, added up."}
      races:
        description: The last 20 finished races, oldest first. Empty in a room for one.
        type: array
        items:
          type: object
          required: [raceId, number, game, endedAt, winnerId]
          properties:
            raceId: {$ref: "#/$defs/RaceId"}
            number: {type: integer, minimum: 1, description: Its place in the series.}
            game: {$ref: "#/$defs/GameId"}
            endedAt: {$ref: "#/$defs/Instant"}
            winnerId: {anyOf: [{$ref: "#/$defs/PlayerId"}, {type: "null"}], description: Null unless it was won outright.}
  Tally:
    description: A racer's outright wins in a series.
    type: object
    required: [playerId, name, racesWon]
    properties:
      playerId: {$ref: "#/$defs/PlayerId"}
      name: {type: string}
      racesWon: {type: integer}
  ChatMode:
    description: What members may send to each other. `on` is lines and reactions.
    type: string
    enum: ["on", reactions, "off"]
  Room:
    description: A room's `Settings` for its next race, its people and its latest race.
    type: object
    required: [code, game, mode, day, phase, hostId, title, public, seats, difficulty, timeLimitS, rated, dealCode,
      dealWinnable, firstTo, locked, autoStartAt, members, audience, series, ownerId, ownerName, finishWindowS, hostStarts,
      chat, removedCount]
    properties:
      code: {type: string, pattern: "^([0-9A-Z]{6})?$", description: Empty on a big screen's socket.}
      game: {$ref: "#/$defs/GameId"}
      mode: {$ref: "#/$defs/Mode"}
      day: &day
        anyOf: [{$ref: "#/$defs/Day"}, {type: "null"}]
        description: The daily deal's date; null in other modes.
      phase: {$ref: "#/$defs/Phase"}
      hostId:
        anyOf: [{$ref: "#/$defs/PlayerId"}, {type: "null"}]
        description: The member who may start and change the room, if any.
      ownerId:
        anyOf: [{$ref: "#/$defs/PlayerId"}, {type: "null"}]
        description: >-
          Who is host whenever they are there, and need not be a member meanwhile. Null in a room that quick match opened.
      ownerName: {type: [string, "null"]}
      title: {type: [string, "null"]}
      public: {type: boolean}
      seats: {type: integer}
      difficulty: {$ref: "#/$defs/Difficulty"}
      timeLimitS: {type: [integer, "null"], description: "Null in solo, ghost and practice rooms."}
      rated: {type: boolean}
      finishWindowS: {$ref: "#/$defs/FinishWindow"}
      hostStarts: {type: boolean}
      chat: {$ref: "#/$defs/ChatMode"}
      dealCode:
        description: Null when the server picks the deal, and while a racer waits for a later start.
        type: [string, "null"]
      dealWinnable:
        description: Whether the named deal can be cleared; null with none, or if the solver cannot decide.
        type: [boolean, "null"]
      firstTo: {type: integer}
      locked: {type: boolean}
      autoStartAt:
        anyOf: [{$ref: "#/$defs/Instant"}, {type: "null"}]
        description: When the countdown will begin by itself.
      members: {type: array, items: {$ref: "#/$defs/Member"}, description: In order of arrival.}
      audience: {type: integer, description: How many watch without being members.}
      removedCount: {type: integer, description: How many people have been kicked and are kept out.}
      series: {$ref: "#/$defs/Series"}
      race: {$ref: "#/$defs/Race"}
      cup:
        description: Left out except in a live cup's room and in an attempt at an any-time cup.
        type: object
        required: [id, title, state, rounds, round, nextRound, nextStartAt]
        properties:
          id: {type: string}
          title: {type: string}
          state: {type: string, enum: [scheduled, running, finished, cancelled], description: Always `running` in an attempt.}
          rounds: {type: integer, minimum: 1}
          round: {type: integer, minimum: 0, description: The round under way or last begun; 0 before the first.}
          nextRound: {type: [integer, "null"], description: "Null from the start of a round until it is counted, and once the cup is over."}
          nextStartAt:
            anyOf: [{$ref: "#/$defs/Instant"}, {type: "null"}]
            description: When the next round's countdown begins. Null if there is none, or it waits for the host.
    examples:
      - &room
        code: K7M2QX
        game: pyramid
        mode: race
        day: null
        phase: lobby
        hostId: *ada
        ownerId: *ada
        ownerName: Ada
        title: null
        public: true
        seats: 8
        difficulty: medium
        timeLimitS: 300
        finishWindowS: 60
        rated: true
        dealCode: null
        dealWinnable: null
        firstTo: 0
        locked: false
        hostStarts: false
        chat: "on"
        autoStartAt: null
        members:
          - playerId: *ada
            name: Ada
            bot: false
            startDelayS: 0
            role: racer
            ready: false
            online: true
            level: null
            waiting: false
            idle: false
        audience: 0
        removedCount: 0
        series: {raceCount: 0, winnerId: null, tallies: [], standings: [], races: []}
  Directory:
    description: A page of the public rooms that have someone in them, with open rooms first, then the fullest.
    type: object
    required: [rooms, nextCursor]
    properties:
      rooms: {type: array, items: {$ref: "#/$defs/Room"}}
      nextCursor: {$ref: "#/$defs/Cursor"}
    examples: [{rooms: [*room], nextCursor: null}]

  # Results

  Unranked:
    description: Why a time does not count for the boards, or null if it does.
    type: [object, "null"]
    required: [code, message]
    properties:
      code:
        type: string
        enum: [not_cleared, bot, named_deal, practice, aided, too_fast, removed, absent, late_start, clock_step, cup]
        description: "`aided` is a hint or a rescue, `too_fast` a clear in under 400 ms a play, and `clock_step` one during which the server's clock was set."
      message: {type: string}
  Outcome:
    description: How one run came out.
    type: object
    required: [place, state, bestLeft, timeMs, moves, score, unranked, rating, uncounted]
    properties:
      place: {type: integer, minimum: 1, description: "Equals share a place, and the next is skipped."}
      state: {$ref: "#/$defs/RunState"}
      bestLeft: {$ref: "#/$defs/BestLeft"}
      timeMs: {$ref: "#/$defs/ClearTime"}
      moves: {type: integer, description: Every accepted action.}
      score: {type: integer, minimum: 0}
      unranked: {$ref: "#/$defs/Unranked"}
      rating:
        description: The racer's rating after a race that counted for it, and otherwise null.
        type: [object, "null"]
        required: [value, change, provisional]
        properties:
          value: {type: integer}
          change: {type: integer}
          provisional: {type: boolean}
      uncounted:
        description: Why a race that began as rated did not count for the racer, or not in full. Otherwise null.
        type: [object, "null"]
        required: [code, message]
        properties:
          code:
            type: string
            enum: [no_clear, new_guest, no_rival, rating_gap, rating_limit, victory_limit, both_limits]
            description: >-
              With the first three, `rating` is null and there is no victory. With `rating_gap` it is null because the winner
              was rated over 600 higher. The others are the daily limits on what
              one opponent can give: `rating` holds any gain that was under the limit, and is null if none was.
          message: {type: string}
    examples:
      - place: 1
        state: cleared
        bestLeft: 0
        timeMs: 61250
        moves: 58
        score: 5980
        unranked: null
        rating: {value: 1120, change: 24, provisional: true}
        uncounted: null
  Standing:
    description: A racer and their outcome.
    type: object
    allOf: [{$ref: "#/$defs/Racer"}, {$ref: "#/$defs/Outcome"}]
    required: [absent]
    properties:
      absent:
        description: >-
          The racer left before the start, or was never connected after it. The race is not in their history, and
          nobody gains rating, a victory or a point over them.
        type: boolean
    examples:
      - &standing
        playerId: *ada
        name: Ada
        bot: false
        startDelayS: 0
        absent: false
        place: 1
        state: cleared
        bestLeft: 0
        timeMs: 61250
        moves: 58
        score: 5980
        unranked: null
        rating: {value: 1120, change: 24, provisional: true}
        uncounted: null
  Result:
    description: How a race came out.
    type: object
    required: [raceId, game, rules, mode, day, dealCode, difficulty, dealWinnable, rated, ghost, standings]
    properties:
      raceId: {$ref: "#/$defs/RaceId"}
      game: {$ref: "#/$defs/GameId"}
      rules: {type: string, description: "The rules profile that judged the race, such as `exit/1`."}
      mode: {$ref: "#/$defs/Mode"}
      day: *day
      dealCode: {type: [string, "null"], description: Null only while someone else's attempt at a sealed deal is closed.}
      difficulty: {$ref: "#/$defs/DealDifficulty"}
      dealWinnable: {$ref: "#/$defs/DealWinnable"}
      rated: {type: boolean, description: False for a rated race that fewer than two people turned up to.}
      ghost: *ghost
      standings: {type: array, items: {$ref: "#/$defs/Standing"}, description: Best first.}
    examples:
      - raceId: *raceId
        game: pyramid
        rules: pyramid/1
        mode: race
        day: null
        dealCode: pyramid-7EX4K343H8K8
        difficulty: medium
        dealWinnable: true
        rated: true
        ghost: null
        standings: [*standing]
  Row:
    description: What an entry of any board has.
    type: object
    required: [rank, player, raceId, at]
    properties:
      rank: {type: integer, minimum: 1}
      player: {$ref: "#/$defs/Player"}
      raceId: {$ref: "#/$defs/RaceId", description: The race that earned the entry.}
      at: {$ref: "#/$defs/Instant"}
    examples: [{rank: 1, player: {id: *ada, name: Ada}, raceId: *raceId, at: 1798189261250}]
  Entry:
    type: object
    allOf: [{$ref: "#/$defs/Row"}]
    required: [value, provisional, unranked]
    properties:
      value: {type: integer, description: "A rating, a number of victories or milliseconds, by the board."}
      provisional: {type: boolean, description: True for a rating that has not settled.}
      unranked:
        $ref: "#/$defs/Unranked"
        description: Set only on the `deal` board, for a deal that was named by its code.
  Leaderboard:
    description: A page of a board.
    type: object
    required: [entries, size, pinned, nextCursor]
    properties:
      entries: {type: array, items: {$ref: "#/$defs/Entry"}}
      size: {type: integer, description: How many entries the whole board has.}
      pinned:
        anyOf: [{$ref: "#/$defs/Entry"}, {type: "null"}]
        description: The entry that `pin` asks for, wherever it is.
      nextCursor: {$ref: "#/$defs/Cursor"}
    examples:
      - entries:
          - rank: 1
            player: {id: *ada, name: Ada}
            raceId: *raceId
            at: 1798189261250
            value: 61250
            provisional: false
            unranked: null
        size: 1
        pinned: null
        nextCursor: null
  Friend:
    description: The other player in a friendship or a request.
    type: object
    required: [player, state, online, since, record]
    properties:
      player: {$ref: "#/$defs/Player"}
      state: {type: string, enum: [sent, received, friends]}
      online: {type: boolean, description: They have a socket open. Always false unless `state` is `friends`.}
      since: {$ref: "#/$defs/Instant", description: When it came to that state.}
      record:
        description: The races that both were in, by whether the caller placed higher. Null unless `state` is `friends`.
        type: [object, "null"]
        required: [won, lost, tied]
        properties:
          won: {type: integer}
          lost: {type: integer}
          tied: {type: integer}
  DatedPlayer:
    description: A player, and when they were blocked or asked to be friends.
    type: object
    required: [player, at]
    properties:
      player: {$ref: "#/$defs/Player"}
      at: {$ref: "#/$defs/Instant"}
  CupState: {type: string, enum: [scheduled, running, finished, cancelled]}
  Cup:
    description: Several races with one table. Its `id` lets anyone read it and enter it.
    type: object
    required: [id, title, description, pace, format, state, public, duel, hidden, organiser, roomCode, createdAt,
      startsAt, endsAt, endedAt, breakS, hostStarts, rated, seats, timeLimitS, finishWindowS, entriesOpen,
      entriesClosed, entrantCount, rounds, nextRound, nextRoundAt, teams, balanceTeams, repeat, timeZone,
      series, winners]
    properties:
      id: {type: string}
      title: {type: string}
      description: {type: [string, "null"]}
      pace: {type: string, enum: [live, anytime]}
      format: {type: string, enum: [points, knockout]}
      state: {$ref: "#/$defs/CupState"}
      public: {type: boolean}
      duel: {type: boolean}
      duellists: {type: array, items: {$ref: "#/$defs/Player"}, description: "A duel's players, the challenger first. Otherwise empty."}
      hidden: {type: boolean, description: A moderator has hidden its text and taken it out of the lists.}
      organiser: {anyOf: [{$ref: "#/$defs/Player"}, {type: "null"}], description: Null once they are deleted.}
      roomCode: {type: [string, "null"], description: Null for an any-time cup.}
      createdAt: {$ref: "#/$defs/Instant"}
      startsAt: {anyOf: [{$ref: "#/$defs/Instant"}, {type: "null"}], description: Null if the host starts it.}
      endsAt: {anyOf: [{$ref: "#/$defs/Instant"}, {type: "null"}], description: Of an any-time cup.}
      endedAt: {anyOf: [{$ref: "#/$defs/Instant"}, {type: "null"}], description: When it finished or was cancelled.}
      breakS: {type: integer}
      hostStarts: {type: boolean}
      rated: {type: boolean}
      seats: {type: integer}
      timeLimitS: {type: integer}
      finishWindowS: {type: [integer, "null"], description: Null for a room's default.}
      entriesOpen: {type: boolean, description: Someone new could enter now.}
      entriesClosed: {type: boolean, description: The organiser has closed them.}
      entrantCount: {type: integer}
      rounds: {type: array, items: {$ref: "#/$defs/CupRound"}}
      nextRound: {type: [integer, "null"], description: "Of a live cup, before and between its rounds."}
      nextRoundAt: {anyOf: [{$ref: "#/$defs/Instant"}, {type: "null"}], description: Null if the host starts it.}
      teams: {type: array, items: {type: string}}
      balanceTeams: {type: boolean}
      repeat: {enum: [daily, weekly, null]}
      timeZone: {type: [string, "null"]}
      series: {anyOf: [{$ref: "#/$defs/CupSeries"}, {type: "null"}]}
      winners: {type: array, items: {$ref: "#/$defs/Player"}, description: "Up to 3 who share first place, once it has finished."}
  CupRound:
    type: object
    required: [number, game, difficulty, state, void, raceId, racerCount]
    properties:
      number: {type: integer}
      game: {$ref: "#/$defs/GameId"}
      difficulty: {$ref: "#/$defs/Difficulty"}
      state: {type: string, enum: [scheduled, running, finished, skipped], description: Nobody raced a `skipped` round.}
      void: {type: boolean}
      raceId: {anyOf: [{$ref: "#/$defs/RaceId"}, {type: "null"}], description: Of a live round that has begun.}
      racerCount: {type: integer, description: How many have finished it.}
  CupSeries:
    description: A cup's place among those that repeat it.
    type: object
    required: [id, number, season, previousId, nextId, url]
    properties:
      id: {type: string}
      number: {type: integer, description: "This cup's, from 1."}
      season: {type: integer}
      previousId: {type: [string, "null"]}
      nextId: {type: [string, "null"], description: Null until this cup is over.}
      url: {type: string, description: The path that always leads to the current cup.}
  CupScore:
    type: object
    required: [player, place, points, clears, timeMs]
    properties:
      player: {$ref: "#/$defs/Player"}
      place: {type: integer, description: "Equals share one, and the next is skipped."}
      points: {type: integer}
      clears: {type: integer}
      timeMs: {type: integer, description: "Of the clears, added up."}
  CupStanding:
    type: object
    allOf: [{$ref: "#/$defs/CupScore"}]
    required: [team, outAfter, disqualified, rounds]
    properties:
      team: {type: [integer, "null"], description: An index in the cup's `teams`.}
      outAfter: {type: [integer, "null"], description: The round that put them out of a knockout.}
      disqualified: {type: boolean}
      rounds:
        description: Null for a round that is missed, still to come, removed or disqualified.
        type: array
        items: {anyOf: [{$ref: "#/$defs/CupCell"}, {type: "null"}]}
  CupCell:
    type: object
    required: [raceId, place, points, timeMs, bestLeft]
    properties:
      raceId: {$ref: "#/$defs/RaceId"}
      place: {type: integer}
      points: {type: integer, description: 0 in a void round.}
      timeMs: {$ref: "#/$defs/ClearTime"}
      bestLeft: {$ref: "#/$defs/BestLeft"}
  TeamStanding:
    type: object
    required: [team, name, place, points, memberCount, rounds]
    properties:
      team: {type: integer}
      name: {type: string}
      place: {type: integer}
      points: {type: number}
      memberCount: {type: integer}
      rounds:
        description: The mean of the members who raced each, or null if none did.
        type: array
        items: {type: [number, "null"]}
  CupView:
    type: object
    required: [cup, standings, size, nextCursor, teams]
    properties:
      cup: {$ref: "#/$defs/Cup"}
      standings: {type: array, items: {$ref: "#/$defs/CupStanding"}, description: Best first.}
      size: {type: integer, description: How many rows the table has.}
      nextCursor: {$ref: "#/$defs/Cursor"}
      teams: {type: array, items: {$ref: "#/$defs/TeamStanding"}, description: Best first.}
  InboxItem:
    description: An invitation, or news of a cup. Pass over an item of a `kind` that you do not know.
    type: object
    required: [id, kind, from, roomCode, cupId, at, expiresAt]
    properties:
      id: {type: string}
      kind:
        type: string
        enum: [invitation, duel, duel_result, cup_reminder, cup_started, cup_moved, cup_cancelled, cup_finished, cup_next]
      from: {anyOf: [{$ref: "#/$defs/Player"}, {type: "null"}], description: Null for news from the site itself.}
      roomCode: {type: [string, "null"], description: The room may have gone since.}
      cupId: {type: [string, "null"]}
      cupTitle: {type: [string, "null"]}
      outcome: {enum: [won, lost, tied, null], description: For the reader of a `duel_result`.}
      at: {$ref: "#/$defs/Instant"}
      expiresAt: {$ref: "#/$defs/Instant", description: The live socket can take 10 minutes to drop an expired item.}
  Inbox:
    type: object
    required: [items, requests]
    properties:
      items: {type: array, items: {$ref: "#/$defs/InboxItem"}, description: Latest first.}
      requests:
        description: The friend requests that await an answer, latest first.
        type: array
        items: {$ref: "#/$defs/DatedPlayer"}
