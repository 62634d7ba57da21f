# The messages of both sockets.
$schema: https://json-schema.org/draft/2020-12/schema
title: Impatience socket messages
description: |
  Each text frame is one object with a `type`. A later release may add types, fields and values of an `enum`,
  so allow for those that you do not know. openapi.json, beside this document,
  describes the handshakes: `GET /api/v1/rooms/{code}/ws` and `GET /api/v1/live`.
  `RoomClientMessage`, `RoomServerMessage`, `LiveClientMessage` and `LiveServerMessage` list what each side
  of each socket sends.

  To race: connect to a room and send `ready`, or `start` as its host. After the countdown a `board` gives
  the position and the mechanics. Send a `move` for each play, and each is answered by an `ack` or an `error`.
  A `result` ends the race. By default a socket may send 30 messages a second, in bursts of 100.

  A client's message is limited to 4 KiB. A client need not send `ping`, but after 10 s of silence it
  must answer a WebSocket ping, as libraries do unasked. The `x-bound` of each client message and live topic says the
  most that it can cost.

  A handshake fails with 404 if there is no such room and 401 for an unknown token; trying again will not help. A
  browser cannot see that status, and can learn it from `GET /api/v1/rooms/{code}`.

  Reconnect after a dropped connection or a close code from 4000 to 4499, and not after one from 4500 to 4999.
  - 4000: the node is shutting down
  - 4001: the client fell too far behind in reading, or went silent
  - 4002: the store is away
  - 4003: the client kept sending past the rate limit
  - 4004: the room has all the watchers this node allows
  - 4005: the server failed or was too busy
  - 4500: play moved to another tab or device
  - 4501: removed by the host
  - 4502: the room no longer exists
  - 4503: left the room
  - 4504: someone else's daily attempt, or a player who has been banned or deleted
  - 4505: this device has been signed out
anyOf:
  - $ref: "#/$defs/RoomClientMessage"
  - $ref: "#/$defs/RoomServerMessage"
  - $ref: "#/$defs/LiveClientMessage"
  - $ref: "#/$defs/LiveServerMessage"
$defs:
  RoomClientMessage:
    description: What a client sends to a room. A socket with no token can send only `ping`.
    oneOf:
      - $ref: "#/$defs/ReadyMessage"
      - $ref: "#/$defs/MoveMessage"
      - $ref: "#/$defs/PingMessage"
      - $ref: "#/$defs/SeatMessage"
      - $ref: "#/$defs/LeaveMessage"
      - $ref: "#/$defs/RenameMessage"
      - $ref: "#/$defs/SayMessage"
      - $ref: "#/$defs/ReactMessage"
      - $ref: "#/$defs/SkipMessage"
      - $ref: "#/$defs/SwitchMessage"
      - $ref: "#/$defs/StartMessage"
      - $ref: "#/$defs/SettingsMessage"
      - $ref: "#/$defs/AddBotMessage"
      - $ref: "#/$defs/KickMessage"
      - $ref: "#/$defs/HandOverMessage"
      - $ref: "#/$defs/ReadmitMessage"
      - $ref: "#/$defs/StartDelayMessage"
  RoomServerMessage:
    description: What a room sends.
    oneOf:
      - $ref: "#/$defs/RoomMessage"
      - $ref: "#/$defs/BoardMessage"
      - $ref: "#/$defs/AckMessage"
      - $ref: "#/$defs/ProgressMessage"
      - $ref: "#/$defs/BoardsMessage"
      - $ref: "#/$defs/ResultMessage"
      - $ref: "#/$defs/ChatMessage"
      - $ref: "#/$defs/ChatEditMessage"
      - $ref: "#/$defs/ReactionMessage"
      - $ref: "#/$defs/PongMessage"
      - $ref: "#/$defs/ErrorMessage"
  LiveClientMessage:
    description: What a client sends to the live socket.
    oneOf:
      - $ref: "#/$defs/SubscribeMessage"
      - $ref: "#/$defs/UnsubscribeMessage"
      - $ref: "#/$defs/PingMessage"
  LiveServerMessage:
    description: What the live socket sends.
    oneOf:
      - $ref: "#/$defs/RoomsMessage"
      - $ref: "#/$defs/ActivityMessage"
      - $ref: "#/$defs/ScreenMessage"
      - $ref: "#/$defs/LeaderboardMessage"
      - $ref: "#/$defs/NamesMessage"
      - $ref: "#/$defs/CupMessage"
      - $ref: "#/$defs/FriendsMessage"
      - $ref: "#/$defs/InboxMessage"
      - $ref: "#/$defs/PongMessage"
      - $ref: "#/$defs/ErrorMessage"

  # To a room

  ReadyMessage:
    x-bound: One write of the room's record, which has up to 200 members.
    description: >-
      Between races, says whether the racer is ready; during `results` it asks for a rematch. A private room starts once
      two or more racers are all ready, and a public one soon after anyone but its maker is. Readiness clears with each
      race. During a public room's race, a `waiting` member can say it for the next.
    type: object
    required: [type, ready]
    properties:
      type: {const: ready}
      ready: {type: boolean}
    examples: [{type: ready, ready: true}]
  MoveMessage:
    x-bound: 2,000 a run, each one write. A hint or rescue waits its race's turn for bounded searches, for up to 2 s.
    description: |
      One action in a race. Send moves without waiting for acks if you like, and keep them until the race ends.
      - An `ack` means it is stored. The same `seq` and content sent again is acknowledged again and applied once.
      - After the error `unavailable` or `rate_limited` it was not judged, nor were those behind it. Wait, then
        send again from the first that is unacknowledged.
      - After any other error it was refused and its `seq` is free again. A `board` follows with a higher `epoch`.
        Moves behind it that name no `epoch` are each judged too.
      - After `bad_seq` with a `board` that is behind the move before, the store lost moves in a failover. Send
        again from that board's `seq` + 1.
      - After a `board` with no error before it, send again whatever you hold beyond its `seq`, under its `epoch`.

      A move that arrives up to 250 ms before the start or the end of a freeze is held until then.
    type: object
    allOf: [{$ref: "shared.schema.yaml#/$defs/Action"}]
    required: [type, raceId, seq]
    properties:
      type: {const: move}
      raceId: {$ref: "shared.schema.yaml#/$defs/RaceId"}
      seq: {type: integer, minimum: 1, description: "Counts this racer's accepted moves in this race, from 1."}
      epoch:
        description: >-
          That of the latest `board`. A move that names an older one is dropped in silence, so that one refusal causes
          one rollback.
        type: integer
    examples:
      - type: move
        raceId: &raceId 7d2c9e14-3b5a-4f86-a1c0-92e4b6d8f357
        seq: 1
        epoch: 0
        action: remove
        cards: [4H, 9C]
      - {type: move, raceId: *raceId, seq: 2, action: draw}
      - {type: move, raceId: *raceId, seq: 3, action: shift, cards: [7H], to: 2}
      - {type: move, raceId: *raceId, seq: 4, action: undo}
  SeatMessage:
    x-bound: One write of the room's record.
    description: Asks for a seat, or gives it up to watch, which reconnecting does not undo.
    type: object
    required: [type, seated]
    properties:
      type: {const: seat}
      seated: {type: boolean}
    examples: [{type: seat, seated: false}]
  LeaveMessage:
    x-bound: One write of the room's record, and a resignation.
    description: >-
      Leaves the room. That resigns a run under way, and in the countdown makes the racer `absent`. The socket closes
      with 4503.
    type: object
    required: [type]
    properties:
      type: {const: leave}
    examples: [{type: leave}]
  RenameMessage:
    x-bound: 24 characters. One write of the player, and one of the room.
    description: Renames the player, here and everywhere.
    type: object
    required: [type, name]
    properties:
      type: {const: rename}
      name: {type: string}
    examples: [{type: rename, name: Grace}]
  SayMessage:
    x-bound: 300 characters. One a second with reactions, in bursts of 10. A room keeps 50 lines.
    description: Adds a line to the room's chat. It is `forbidden` unless the room's `chat` is `on`.
    type: object
    required: [type, text]
    properties:
      type: {const: say}
      text: {type: string, description: Up to 300 characters.}
      key:
        type: string
        maxLength: 64
        description: >-
          An idempotency key, which comes back in the line or in the error. A repeat adds no line while the first is
          among the room's last 50.
    examples: [{type: say, text: Good luck!, key: k1}]
  ReactMessage:
    x-bound: One a second with chat, in bursts of 10. Not stored.
    description: Shows everyone a reaction. It is `forbidden` if the room's `chat` is `off`.
    type: object
    required: [type, reaction]
    properties:
      type: {const: react}
      reaction: {$ref: "shared.schema.yaml#/$defs/Reaction"}
    examples: [{type: react, reaction: gg}]
  SkipMessage:
    x-bound: Up to 99 bots' moves, whose searches wait behind people's. It gives up after 6 s.
    description: From a racer, once only bots are still racing. Plays them out at once and ends the race.
    type: object
    required: [type]
    properties:
      type: {const: skip}
    examples: [{type: skip}]
  SwitchMessage:
    x-bound: Changes one room and ends one race.
    description: >-
      From the only person in a race, while someone else is `waiting` and `ready`. Ends the race at once, makes the
      sender ready for the next, and marks their unfinished run `absent`, so that it counts for nothing.
    type: object
    required: [type]
    properties:
      type: {const: switch}
    examples: [{type: switch}]
  StartMessage:
    x-bound: One write of the room's record.
    description: >-
      From the host. Begins the countdown, even alone. A private room races everyone seated and present. A public one
      races only the host and those who are ready, and the others watch.
    type: object
    required: [type]
    properties:
      type: {const: start}
    examples: [{type: start}]
  SettingsMessage:
    x-bound: One write of the room's record. A named deal waits its turn for one bounded search, for up to 6 s.
    description: >-
      From the host, between races; `locked`, `title`, `chat` and `hostStarts` at any time. A change to the game, difficulty,
      deal, time limit, finish window or rating clears readiness. The owner's stand-in cannot change `title`.
    type: object
    allOf: [{$ref: "shared.schema.yaml#/$defs/Settings"}]
    required: [type]
    properties:
      type: {const: settings}
    examples: [{type: settings, game: exit, timeLimitS: 120}]
  AddBotMessage:
    x-bound: One write of the room's record, up to its 100 seats.
    description: From the host, between races. Seats a bot.
    type: object
    required: [type, level]
    properties:
      type: {const: add_bot}
      level: {$ref: "shared.schema.yaml#/$defs/BotLevel"}
    examples: [{type: add_bot, level: hard}]
  KickMessage:
    x-bound: One write of the room's record, which remembers 200 kicks.
    description: >-
      From the host. Removes a bot, or a person until they are readmitted, resigning their run. The owner cannot be
      removed, nor can a racer during a rated race.
    type: object
    required: [type, playerId]
    properties:
      type: {const: kick}
      playerId: {$ref: "shared.schema.yaml#/$defs/PlayerId"}
    examples: [{type: kick, playerId: &ada 0b6f3a52-8c1e-4d7a-9f24-5e8d1c7b3a90}]
  HandOverMessage:
    x-bound: One write of the room's record.
    description: From the host. Makes another person the host, and from the owner, the owner too.
    type: object
    required: [type, playerId]
    properties:
      type: {const: hand_over}
      playerId: {$ref: "shared.schema.yaml#/$defs/PlayerId"}
    examples: [{type: hand_over, playerId: *ada}]
  ReadmitMessage:
    x-bound: One write of the room, which keeps out at most 200 people.
    description: From the owner, or the host of a room that has none. Lets someone who was kicked come back.
    type: object
    required: [type, playerId]
    properties:
      type: {const: readmit}
      playerId: {$ref: "shared.schema.yaml#/$defs/PlayerId"}
    examples: [{type: readmit, playerId: *ada}]
  StartDelayMessage:
    x-bound: One write of the room. Past 200 later starts, it forgets those of people who have left.
    description: >-
      From the host of an unrated room. Gives a member a later start in every race from the next countdown on, and
      clears their readiness if it is later than before. They get no `board` until then, and can only `resign`.
    type: object
    required: [type, playerId, startDelayS]
    properties:
      type: {const: start_delay}
      playerId: {$ref: "shared.schema.yaml#/$defs/PlayerId"}
      startDelayS: {type: integer, minimum: 0, description: Up to 10 less than `timeLimitS`. 0 takes it away.}
    examples: [{type: start_delay, playerId: *ada, startDelayS: 30}]

  # From a room

  RoomMessage:
    description: The whole room. It is sent first, and on each change.
    type: object
    required: [type, now, room]
    properties:
      type: {const: room}
      now: {$ref: "shared.schema.yaml#/$defs/Instant"}
      room: {$ref: "shared.schema.yaml#/$defs/Room"}
    examples:
      - type: room
        now: 1798189195000
        room: &room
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
  BoardMessage:
    description: >-
      All about a racer's own run, which replaces whatever the client had predicted. It is sent at their start, on
      reconnecting mid-race, and after the `error` for a refused move. It repeats `hint` or `rescued` while that is the
      racer's last action.
    type: object
    allOf: [{$ref: "shared.schema.yaml#/$defs/Position"}, {$ref: "shared.schema.yaml#/$defs/Aid"}]
    required: [type, raceId, seq, epoch, left, state, frozenUntil, opening, line, hintFreezeMs, rescueFreezeMs,
      mechanics]
    properties:
      type: {const: board}
      raceId: {$ref: "shared.schema.yaml#/$defs/RaceId"}
      seq: {type: integer, minimum: 0, description: "The last move accepted, or 0."}
      epoch: {type: integer, description: "From 0 on each socket and in each race, and raised by each refused move."}
      left: {type: integer, minimum: 0, description: How many cards are left.}
      state: {$ref: "shared.schema.yaml#/$defs/RunState"}
      frozenUntil: &frozenUntil
        description: Until then only `resign` is accepted. It may be past; null if the racer has never been frozen.
        anyOf: [{$ref: "shared.schema.yaml#/$defs/Instant"}, {type: "null"}]
      opening: {$ref: "shared.schema.yaml#/$defs/Position", description: Where the run began.}
      line:
        type: array
        items: {$ref: "shared.schema.yaml#/$defs/Play"}
        description: The plays that lead from `opening` to this position.
      hintFreezeMs: {type: integer, description: How long the next hint would freeze the racer.}
      rescueFreezeMs: {type: integer, description: How long the next rescue would freeze the racer.}
      mechanics: {$ref: "shared.schema.yaml#/$defs/Mechanics"}
    examples:
      - type: board
        raceId: *raceId
        seq: 0
        epoch: 0
        piles: [[KS, 4H], [9C], [], [5D]]
        stock: [2C, QH]
        waste: [7S, 6D]
        redeals: 2
        left: 8
        state: racing
        frozenUntil: null
        opening: {piles: [[KS, 4H], [9C], [], [5D]], stock: [2C, QH], waste: [7S, 6D], redeals: 2}
        line: []
        hintFreezeMs: 5000
        rescueFreezeMs: 10000
        mechanics:
          summary: Remove cards that total 13.
          matches: [[KS], [4H, 9C], [6D, 7S]]
          advice: {K: A King leaves alone.}
          covers: [[1, 2], [], [], []]
          stockRule: waste
  AckMessage:
    description: The move is stored. The whole position is given, unless cards merely left it or stayed where they were.
    type: object
    allOf: [{$ref: "shared.schema.yaml#/$defs/Aid"}]
    required: [type, raceId, seq, left]
    properties:
      type: {const: ack}
      raceId: {$ref: "shared.schema.yaml#/$defs/RaceId"}
      seq: {type: integer, minimum: 1}
      left: {type: integer, minimum: 0, description: How many cards are left.}
      piles:
        description: >-
          Each from its buried card to its exposed one; an emptied pile is `[]`. A place in a pyramid or a grid is a
          pile of one card or none.
        type: array
        items: {$ref: "shared.schema.yaml#/$defs/Cards"}
      stock:
        $ref: "shared.schema.yaml#/$defs/Cards"
        description: In games with a stock. Its last card is the next to leave.
      waste: {$ref: "shared.schema.yaml#/$defs/Cards", description: In games with a waste. Its last card is on top.}
      reserve:
        $ref: "shared.schema.yaml#/$defs/Cards"
        description: In games with a reserve. All of its cards are free.
      redeals: {type: integer, minimum: 1, description: How often the waste may yet be turned over. Absent at 0.}
      frozenUntil:
        $ref: "shared.schema.yaml#/$defs/Instant"
        description: After a hint or a rescue, when the racer may play again.
      rescueFreezeMs: {type: integer, description: "After a rescue, how long the next would freeze the racer."}
    examples:
      - {type: ack, raceId: *raceId, seq: 1, left: 6}
      - type: ack
        raceId: *raceId
        seq: 2
        left: 8
        piles: [[KS, 4H], [9C], [], [5D]]
        stock: [2C, QH]
        waste: [7S, 6D]
        redeals: 2
      - type: ack
        raceId: *raceId
        seq: 3
        left: 8
        frozenUntil: 1798189215000
        hint: {winnable: true, action: remove, cards: [4H, 9C]}
  ProgressMessage:
    description: >-
      Every racer at the start and on connecting; then those who changed, oneself included, within 250 ms of the move
      being stored unless the node is overloaded.
    type: object
    required: [type, raceId, endsAt, racers]
    properties:
      type: {const: progress}
      raceId: {$ref: "shared.schema.yaml#/$defs/RaceId"}
      endsAt: {$ref: "shared.schema.yaml#/$defs/Deadline"}
      racers:
        type: array
        items:
          type: object
          required: [playerId, left, bestLeft, state, timeMs, frozenUntil]
          properties:
            playerId: {$ref: "shared.schema.yaml#/$defs/PlayerId"}
            left: {type: integer, minimum: 0, description: How many cards are left.}
            bestLeft: {$ref: "shared.schema.yaml#/$defs/BestLeft"}
            state: {$ref: "shared.schema.yaml#/$defs/RunState"}
            timeMs: {$ref: "shared.schema.yaml#/$defs/ClearTime"}
            frozenUntil: *frozenUntil
    examples:
      - type: progress
        raceId: *raceId
        endsAt: 1798189500000
        racers: [{playerId: *ada, left: 8, bestLeft: 6, state: racing, timeMs: null, frozenUntil: null}]
  BoardsMessage:
    description: >-
      The racers' positions: every one at first, then those that changed, and every one before the `result`. They go to
      watchers and to racers who have finished, but in a rated race only to racers who have cleared it.
      Nobody gets them while a racer waits for a later start.
    type: object
    required: [type, raceId, boards]
    properties:
      type: {const: boards}
      raceId: {$ref: "shared.schema.yaml#/$defs/RaceId"}
      boards:
        type: array
        items:
          type: object
          allOf: [{$ref: "shared.schema.yaml#/$defs/Position"}]
          required: [playerId]
          properties:
            playerId: {$ref: "shared.schema.yaml#/$defs/PlayerId"}
    examples:
      - type: boards
        raceId: *raceId
        boards: [{playerId: *ada, piles: [[KS, 4H], [9C], [], [5D]], stock: [2C, QH], waste: [7S, 6D], redeals: 2}]
  ResultMessage:
    description: Sent at the end of a race, and again to whoever connects during its `results`.
    type: object
    allOf: [{$ref: "shared.schema.yaml#/$defs/Result"}]
    required: [type]
    properties:
      type: {const: result}
    examples:
      - type: result
        raceId: *raceId
        game: pyramid
        rules: pyramid/1
        mode: race
        day: null
        dealCode: pyramid-7EX4K343H8K8
        difficulty: medium
        dealWinnable: true
        rated: true
        ghost: null
        standings:
          - playerId: *ada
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
  ChatMessage:
    description: The last 50 lines on connecting, if there are any; then new ones.
    type: object
    required: [type, lines]
    properties:
      type: {const: chat}
      lines:
        type: array
        items:
          type: object
          required: [id, playerId, name, text, at]
          properties:
            id: {type: integer, description: Counts up within the room.}
            playerId: {$ref: "shared.schema.yaml#/$defs/PlayerId"}
            name: {type: string}
            text: {type: string}
            at: {$ref: "shared.schema.yaml#/$defs/Instant"}
            key: {type: string, description: Present if the line was sent with one.}
    examples: [{type: chat, lines: [{id: 1, playerId: *ada, name: Ada, text: Good luck!, at: 1798189196000}]}]
  ChatEditMessage:
    description: >-
      Changes lines that were sent before, among the last 200. Lines are removed when their author is kicked, banned,
      deleted or renamed by a moderator. Edits are not repeated, so a client that reconnects drops the lines that it had.
    type: object
    required: [type, removed, names]
    properties:
      type: {const: chat_edit}
      removed: {type: array, items: {type: integer}, description: The ids of lines to take off the screen.}
      names: {type: object, additionalProperties: {type: string}, description: "Authors' new names, by player id."}
    examples: [{type: chat_edit, removed: [1], names: {}}]
  ReactionMessage:
    description: A member's reaction. It is not stored.
    type: object
    required: [type, playerId, reaction]
    properties:
      type: {const: reaction}
      playerId: {$ref: "shared.schema.yaml#/$defs/PlayerId"}
      reaction: {$ref: "shared.schema.yaml#/$defs/Reaction"}
    examples: [{type: reaction, playerId: *ada, reaction: gg}]

  # The live socket

  SubscribeMessage:
    x-bound: 8 topics a socket. Spellings of one query share a reading.
    x-topics:
      activity: {x-bound: "One reading for all followers, listing 20 of those who are waiting."}
      rooms:
        x-bound: As listRooms, four times a second at most. A node reads 500 lists and boards a second, in turn.
      screens:
        x-bound: As getScreen, and paced with `rooms`.
      leaderboards:
        x-bound: As getLeaderboard, and paced with `rooms`.
      names:
        x-bound: 100 accounts, read every 30 s and after a takedown of one of them. Paced with `rooms`.
      cups:
        x-bound: As getCup with up to 100 rows, and paced with `rooms`. Everyone on a node who follows one page shares a reading.
      friends:
        x-bound: As listFriends, and paced with `rooms`. A player's tabs on one node share a reading.
      inbox:
        x-bound: As getInbox, four times a second at most, and every 10 minutes while nothing changes.
    description: >-
      Follows a topic, which is answered at once and within a second of each change. A socket follows up to 8.
    type: object
    required: [type, topic]
    properties:
      type: {const: subscribe}
      topic:
        description: >-
          `rooms`, `cups/{id}` or `leaderboards/{game}/{board}`, with the query of the HTTP route of that name, if any.
          `names?ids=` takes up to 100 players' ids, with commas between.
          `friends` and `inbox` need a token at the handshake.
        type: string
    examples:
      - {type: subscribe, topic: "rooms?game=pyramid&open=true"}
      - {type: subscribe, topic: leaderboards/pyramid/fastest}
  UnsubscribeMessage:
    x-bound: Reads nothing.
    description: Stops following a topic.
    type: object
    required: [type, topic]
    properties:
      type: {const: unsubscribe}
      topic: {type: string, description: Exactly as it was subscribed to.}
    examples: [{type: unsubscribe, topic: "rooms?game=pyramid&open=true"}]
  RoomsMessage:
    description: The public rooms that a topic asks for, replacing those sent before.
    type: object
    allOf: [{$ref: "shared.schema.yaml#/$defs/Directory"}]
    required: [type, topic]
    properties:
      type: {const: rooms}
      topic: {type: string, description: Exactly as it was subscribed to.}
    examples: [{type: rooms, topic: "rooms?game=pyramid&open=true", rooms: [*room], nextCursor: null}]
  ActivityMessage:
    description: How many are online and waiting, for the topic `activity`.
    type: object
    allOf: [{$ref: "shared.schema.yaml#/$defs/Activity"}]
    required: [type, topic]
    properties:
      type: {const: activity}
      topic: {type: string, description: Exactly as it was subscribed to.}
    examples: [{type: activity, topic: activity, online: 2, waiting: 0, seekers: []}]
  ScreenMessage:
    description: A big screen, for the topic `screens/{id}`.
    type: object
    allOf: [{$ref: "shared.schema.yaml#/$defs/ScreenView"}]
    required: [type, topic]
    properties:
      type: {const: screen}
      topic: {type: string, description: Exactly as it was subscribed to.}
    examples:
      - {type: screen, topic: screens/4kq7x2m9c0ht, screen: {id: 4kq7x2m9c0ht, hasRoom: true, invite: null}, cup: null}
  LeaderboardMessage:
    description: The page of a board that a topic asks for, replacing the one sent before.
    type: object
    allOf: [{$ref: "shared.schema.yaml#/$defs/Leaderboard"}]
    required: [type, topic]
    properties:
      type: {const: leaderboard}
      topic: {type: string, description: Exactly as it was subscribed to.}
    examples:
      - type: leaderboard
        topic: leaderboards/pyramid/fastest
        entries:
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
  NamesMessage:
    description: >-
      Players' present names, for the topic `names`. A ban, a deletion or a moderator's rename shows within 2 s, and
      any other rename within 30 s.
    type: object
    required: [type, topic, players]
    properties:
      type: {const: names}
      topic: {type: string, description: Exactly as it was subscribed to.}
      players: {type: array, items: {$ref: "shared.schema.yaml#/$defs/Player"}}
    examples: [{type: names, topic: "names?ids=ID", players: [{id: *ada, name: Ada}]}]
  FriendsMessage:
    description: The caller's friends and requests, replacing those sent before. Who is `online` can be 2 s behind.
    type: object
    required: [type, topic, friends]
    properties:
      type: {const: friends}
      topic: {type: string, description: Exactly as it was subscribed to.}
      friends: {type: array, items: {$ref: "shared.schema.yaml#/$defs/Friend"}}
    examples:
      - type: friends
        topic: friends
        friends: [{player: {id: *ada, name: Ada}, state: sent, online: false, since: 1798189000000, record: null}]
  CupMessage:
    description: A cup and a page of its table, replacing those sent before. Without `limit` it has 100 rows.
    type: object
    allOf: [{$ref: "shared.schema.yaml#/$defs/CupView"}]
    required: [type, topic]
    properties:
      type: {const: cup}
      topic: {type: string, description: Exactly as it was subscribed to.}
    examples:
      - type: cup
        topic: cups/k4xq7m2zvb5ntw3e
        cup:
          id: k4xq7m2zvb5ntw3e
          title: Friday Club
          description: null
          pace: live
          format: points
          state: scheduled
          public: false
          duel: false
          hidden: false
          organiser: {id: *ada, name: Ada}
          roomCode: K7M2QX
          createdAt: 1798189000000
          startsAt: 1798227000000
          endsAt: null
          endedAt: null
          breakS: 20
          hostStarts: false
          rated: false
          seats: 100
          timeLimitS: 300
          finishWindowS: null
          entriesOpen: true
          entriesClosed: false
          entrantCount: 0
          rounds: [{number: 1, game: exit, difficulty: medium, state: scheduled, void: false, raceId: null, racerCount: 0}]
          nextRound: 1
          nextRoundAt: 1798227000000
          teams: []
          balanceTeams: false
          repeat: null
          timeZone: Europe/London
          series: null
          winners: []
        standings: []
        size: 0
        nextCursor: null
        teams: []
  InboxMessage:
    description: The caller's whole inbox, replacing the one sent before.
    type: object
    allOf: [{$ref: "shared.schema.yaml#/$defs/Inbox"}]
    required: [type, topic]
    properties:
      type: {const: inbox}
      topic: {type: string, description: Exactly as it was subscribed to.}
    examples: [{type: inbox, topic: inbox, items: [], requests: [{player: {id: *ada, name: Ada}, at: 1798189000000}]}]

  # Both sockets

  PingMessage:
    x-bound: Reads nothing, and repeats at most the 4 KiB that was sent.
    description: Asks for a `pong`, to measure the round trip and set a clock.
    type: object
    required: [type]
    properties:
      type: {const: ping}
      t: {description: Any value.}
    examples: [{type: ping, t: 1520.5}]
  PongMessage:
    description: Answers a `ping`.
    type: object
    required: [type, t, now]
    properties:
      type: {const: pong}
      t: {description: "The ping's `t`, or null."}
      now: {$ref: "shared.schema.yaml#/$defs/Instant"}
    examples: [{type: pong, t: 1520.5, now: 1798189195000}]
  ErrorMessage:
    description: A message was turned down, and the socket stays open; or the socket was, and a close code follows.
    type: object
    allOf: [{$ref: "shared.schema.yaml#/$defs/Refusal"}]
    required: [type]
    properties:
      type: {const: error}
      seq: {type: integer, description: Present if the message was a move.}
      key: {type: string, description: Present if the message was a `say` that had one.}
      topic: {type: string, description: "On the live socket, the topic that was refused or cannot be read just now."}
    examples: [{type: error, code: illegal_move, message: Those cards are not a pair., seq: 7}]
