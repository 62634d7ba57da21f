# The HTTP bodies that no socket message shares.
bodies:
  Failure:
    type: object
    required: all
    properties: {error: {$ref: Refusal}}
  Health:
    type: object
    required: all
    properties: {status: {const: ok}}
  Profile:
    description: What a player may change. A field that is left out keeps its value.
    type: object
    properties:
      name: {type: string, description: The server picks one for a new player who gives none.}
      timeZone: {type: string, description: "An IANA name, by which streaks count days. UTC at first."}
  Session:
    type: object
    required: all
    properties:
      player: {$ref: Player}
      token: {type: string, description: "The bearer token, which is also set as a cookie."}
    examples:
      - &session {player: *player, token: EXAMPLE-TOKEN}
  Recovery:
    type: object
    required: all
    properties: {recoveryCode: {type: string}}
    examples:
      - &recovery {recoveryCode: EXAMPLE-CODE}
  Me:
    type: object
    required: [player]
    properties:
      player: {anyOf: [$ref: Player, *none], description: Null for a stranger.}
      suggestedName: {type: string, description: For a stranger only.}
      timeZone: {type: string, description: For a player only.}
      unfinished:
        description: For a player only. Their solo games and daily attempts that are still under way.
        type: array
        items: {$ref: Room}
  Career:
    type: object
    required: all
    properties:
      player: {$ref: Player}
      stats: {type: object, additionalProperties: {$ref: Stats}, description: For every game's id.}
    examples:
      - &career
        player: *player
        stats:
          pyramid: {played: 2, wins: 1, winRate: 0.5, fastestMs: 61250, fastestRaceId: *raceId, fewestMoves: 58,
            bestScore: 5980, currentStreak: 1, bestStreak: 1, victories: 1, rating: {value: 1120, provisional: true},
            ratingHistory: [{at: 1798189261250, value: 1120}]}
  Stats:
    description: How a player has done at one game. A figure that does not exist yet is null.
    type: object
    required: all
    properties:
      played: {type: integer}
      wins: {type: integer, description: Deals cleared.}
      winRate: {type: [number, "null"], minimum: 0, maximum: 1}
      fastestMs: {type: [integer, "null"]}
      fastestRaceId: {anyOf: [$ref: RaceId, *none]}
      fewestMoves: {type: [integer, "null"]}
      bestScore: {type: [integer, "null"]}
      currentStreak: {type: integer, description: In days.}
      bestStreak: {type: integer, description: In days.}
      victories: {type: integer, description: First places in rated races.}
      rating:
        type: [object, "null"]
        required: all
        properties: {value: {type: integer}, provisional: {type: boolean}}
      ratingHistory:
        description: The last 200 rated races, oldest first.
        type: array
        items: {type: object, required: all, properties: {at: {$ref: Instant}, value: {type: integer}}}
  PastRace:
    description: A line of a player's history.
    type: object
    allOf: [$ref: Outcome]
    required: all
    properties:
      raceId: {$ref: RaceId}
      game: {$ref: GameId}
      mode: {$ref: Mode}
      difficulty: {$ref: DealDifficulty}
      endedAt: {$ref: Instant}
      racerCount: {type: integer}
    examples:
      - &pastRace {raceId: *raceId, game: pyramid, mode: race, difficulty: medium, endedAt: 1798189261250,
          racerCount: 2, <<: *outcome}
  PersonalData:
    type: object
    allOf: [$ref: Career]
    required: all
    properties:
      timeZone: {type: string}
      createdAt: {$ref: Instant}
      banned: {type: boolean}
      races: {type: array, items: {$ref: PastRace}}
      rivalIds: {type: array, items: {$ref: PlayerId}, description: "Those they have raced, latest first."}
  Game:
    type: object
    required: all
    properties:
      id: {$ref: GameId}
      name: {type: string}
      rules: {type: string, description: "The rules profile, which changes if what is legal does."}
      summary: {type: string, description: The rule in one line.}
      main: {type: boolean, description: Marks the games to offer first.}
      pairsOnly: {type: boolean, description: "Cards only ever leave two at a time, so progress can be told in pairs."}
      pilesOnly:
        description: Every card lies in a pile, no pile covers another, and the only play is `remove`.
        type: boolean
    examples:
      - &game {id: pyramid, name: Pyramid, rules: pyramid/1, summary: Remove cards that total 13., main: false,
          pairsOnly: false, pilesOnly: false}
  Invitation:
    type: object
    required: all
    properties:
      room: {$ref: Room}
      inviteUrl: {type: string, format: uri, description: The room's page.}
    examples:
      - &invitation {room: *room, inviteUrl: "https://cards.example/r/K7M2QX"}
  RunRef:
    description: Names one run of a finished race.
    type: object
    required: all
    properties: {raceId: {$ref: RaceId}, playerId: {$ref: PlayerId}}
  SoloRequest:
    description: One of `game`, `dealCode`, `ghost` and `from` is required.
    type: object
    properties:
      game: {$ref: GameId}
      difficulty: {$ref: Difficulty}
      dealCode: {type: string, description: "Plays this deal, giving up any unfinished solo game of its game."}
      fresh: {type: boolean, description: Gives up any unfinished solo game of this game.}
      ghost: {$ref: RunRef, description: "Races that run's ghost on its deal, unranked."}
      from:
        description: Practises from that run's position after `seq` moves. It counts for no statistic.
        type: object
        allOf: [$ref: RunRef]
        properties: {seq: {type: integer, minimum: 0}}
  Daily:
    type: object
    required: all
    properties:
      day: {$ref: Day}
      now: {$ref: Instant}
      nextAt: {$ref: Instant, description: When the next deal opens.}
      attempt:
        description: Null until the caller begins one.
        type: [object, "null"]
        required: all
        properties:
          roomCode: {type: string}
          raceId: {$ref: RaceId}
          standing: {anyOf: [$ref: Standing, *none], description: Null until the attempt ends.}
  ClosedUntil:
    description: >-
      Someone else's daily attempt is closed until that day's last attempt has ended. Until then its cards are
      withheld, and its review, ghost and practice are `forbidden`. Null for a race that is open.
    anyOf: [$ref: Instant, *none]
  Replay:
    description: A finished race. `opening` and `runs` are null while it is closed, and once its moves have expired.
    type: object
    allOf: [$ref: Result]
    required: all
    properties:
      startsAt: {$ref: Instant}
      endedAt: {$ref: Instant}
      durationMs:
        description: How long a replay runs from `startsAt`. It passes `endedAt` if a `skip` played bots out early.
        type: integer
      closedUntil: {$ref: ClosedUntil}
      opening: {anyOf: [$ref: Position, *none]}
      runs:
        type: [array, "null"]
        items:
          type: object
          required: all
          properties: {playerId: {$ref: PlayerId}, moves: {type: array, items: {$ref: Move}}}
  Move:
    description: An accepted action.
    type: object
    allOf: [$ref: Action, $ref: Aid]
    required: all
    properties:
      seq: {type: integer, minimum: 1}
      atMs: {type: integer, description: From the start of the race.}
      left: {type: integer, description: How many cards it left.}
  ReviewedRun:
    type: object
    required: all
    properties:
      playerId: {$ref: PlayerId}
      accuracy:
        description: >-
          The share of plays from winnable positions that were not mistakes, or null with no such play. A play
          whose outcome the solver cannot decide is not counted.
        type: [number, "null"]
        minimum: 0
        maximum: 1
      mistakes: {type: array, items: {$ref: Mistake}}
  Mistake:
    description: A play that made a winnable position lost.
    type: object
    required: all
    properties:
      seq: {type: integer}
      play: {$ref: Play}
      better: {$ref: Play, description: "One that would not have, sharing a card with it if any does."}
      costMs: {type: integer, description: "Until the racer could play on from a winnable position, or their run ended."}
      recoveredSeq: {type: [integer, "null"], description: The move that returned to a winnable position.}
  Challenge:
    description: A run that others are invited to beat, and a page of their attempts.
    type: object
    required: all
    properties:
      challenge:
        type: object
        required: all
        properties:
          raceId: {$ref: RaceId}
          game: {$ref: GameId}
          difficulty: {$ref: DealDifficulty}
          dealWinnable: {$ref: DealWinnable}
          endedAt: {$ref: Instant}
          standing: {$ref: Standing}
          url: {type: string, format: uri, description: The challenge's page.}
          closedUntil: {$ref: ClosedUntil}
      attempts:
        description: The best of everyone who has raced the ghost, leaving out clears that were too fast.
        type: array
        items:
          type: object
          allOf: [$ref: Row]
          required: all
          properties: {state: {$ref: RunState}, bestLeft: {$ref: BestLeft}, timeMs: {$ref: ClearTime}}
      size: {type: integer, description: How many attempts there are in all.}
      nextCursor: {$ref: Cursor}
    examples:
      - &challenge
        challenge: {raceId: *raceId, game: pyramid, difficulty: medium, dealWinnable: true, endedAt: 1798189261250,
          standing: *standing,
          url: "https://cards.example/challenge/7d2c9e14-3b5a-4f86-a1c0-92e4b6d8f357/0b6f3a52-8c1e-4d7a-9f24-5e8d1c7b3a90",
          closedUntil: null}
        attempts: [{<<: *row, state: cleared, bestLeft: 0, timeMs: 58900}]
        size: 1
        nextCursor: null
