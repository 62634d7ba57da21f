# The HTTP routes, and under components/schemas the bodies that no socket message shares.
openapi: 3.1.0
info:
  title: Impatience
  version: "1"
  summary: Real-time multiplayer solitaire racing.
  description: |
    Everything the browser client does goes through these routes and two WebSockets, whose messages are in
    messages.schema.json, beside this document.

    To race, make a guest with `POST /api/v1/players`, get a room from `POST /api/v1/rooms`,
    `POST /api/v1/quick-match` or an invite link, and connect to `GET /api/v1/rooms/{code}/ws`.

    What is described here keeps its meaning for good, but a later release may add routes, fields and values of an
    `enum`, so allow for those that you do not know. A value that does not exist is null. Times are Unix milliseconds.
    A request's body is limited to 16 KiB. Each operation's `x-bound` says the most that it can cost, with the default flags.

    On a private site a guest needs `joinCode`, every route that shows people or races needs a token, and the links
    that players share end with an invite, such as `#join=MFRGGZDFMZTWQ2LK`.
  license: {name: MIT, identifier: MIT}
servers: [{url: /}]
security: [{}, {bearer: []}, {cookie: []}]
paths:
  /api/v1/players:
    post:
      operationId: createPlayer
      x-bound: One record. 200 at once from an address, refilling in a minute. 20 wrong join codes from an address and 200 on a node, refilling in ten.
      tags: [Players]
      summary: Make a guest
      requestBody:
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Newcomer"}
            example: {name: Ada, timeZone: Europe/London}
      responses:
        "201":
          description: The player and their token.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Session"}
              example: &session
                player: {id: &ada 0b6f3a52-8c1e-4d7a-9f24-5e8d1c7b3a90, name: Ada}
                token: EXAMPLE-TOKEN
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/players/{id}:
    get:
      operationId: getPlayer
      x-bound: Two records, whatever the number of races.
      tags: [Players]
      summary: Read a player's statistics
      parameters:
        - $ref: "#/components/parameters/playerId"
      responses:
        "200":
          description: The player.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Career"}
              example: &career
                player: {id: *ada, name: Ada}
                stats:
                  pyramid:
                    played: 2
                    wins: 1
                    winRate: 0.5
                    fastestMs: 61250
                    fastestRaceId: &raceId 7d2c9e14-3b5a-4f86-a1c0-92e4b6d8f357
                    fewestMoves: 58
                    bestScore: 5980
                    currentStreak: 1
                    bestStreak: 1
                    victories: 1
                    rating: {value: 1120, provisional: true}
                    ratingHistory: [{at: 1798189261250, value: 1120}]
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/players/{id}/races:
    get:
      operationId: listPlayerRaces
      x-bound: One page of up to 100 races, which costs the same at any depth.
      tags: [Players]
      summary: List a player's races
      parameters:
        - $ref: "#/components/parameters/playerId"
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
        - name: before
          in: query
          description: Begin with the race before this one, in place of `cursor`, which each new race shifts.
          schema: {$ref: "shared.schema.yaml#/$defs/RaceId"}
          example: *raceId
      responses:
        "200":
          description: A page, newest first.
          content:
            application/json:
              schema:
                type: object
                required: [races, nextCursor]
                properties:
                  races: {type: array, items: {$ref: "#/components/schemas/PastRace"}}
                  nextCursor: {$ref: "shared.schema.yaml#/$defs/Cursor"}
              example:
                races:
                  - &pastRace
                    raceId: *raceId
                    game: pyramid
                    mode: race
                    day: null
                    difficulty: medium
                    endedAt: 1798189261250
                    racerCount: 2
                    place: 1
                    state: cleared
                    bestLeft: 0
                    timeMs: 61250
                    moves: 58
                    score: 5980
                    unranked: null
                    rating: {value: 1120, change: 24, provisional: true}
                    uncounted: null
                nextCursor: null
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/sessions:
    post:
      operationId: createSession
      x-bound: A player keeps their latest 10 tokens. Counts as a new player against the address's limit.
      tags: [Players]
      summary: Sign in on another device
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Recovery"}
            example: {recoveryCode: EXAMPLE-CODE}
      responses:
        "201":
          description: The same player, with another token.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Session"}
              example: *session
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/me:
    get:
      operationId: getMe
      x-bound: Reads only the rooms for one that the player's record lists, about 40 at most.
      tags: [Players]
      summary: Ask who the caller is
      responses:
        "200":
          description: A player or a stranger.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Me"}
              example: {player: {id: *ada, name: Ada}, timeZone: Europe/London, unfinished: [], unfinishedReruns: []}
        default: {$ref: "#/components/responses/Failure"}
    patch:
      operationId: editMe
      x-bound: One record, with a name of up to 24 characters.
      tags: [Players]
      summary: Change the caller's name or time zone
      security: [{bearer: []}, {cookie: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Profile"}
            example: {name: Ada}
      responses:
        "200":
          description: The player.
          content:
            application/json:
              schema:
                type: object
                required: [player]
                properties:
                  player: {$ref: "shared.schema.yaml#/$defs/Player"}
              example: {player: {id: *ada, name: Ada}}
        default: {$ref: "#/components/responses/Failure"}
    delete:
      operationId: deleteMe
      x-bound: Reads the player's latest 500 races. A background job does the rest.
      tags: [Players]
      summary: Delete the caller
      description: Past races show them as "Deleted player".
      security: [{bearer: []}, {cookie: []}]
      responses:
        "204":
          description: Deleted.
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/me/data:
    get:
      operationId: getMyData
      x-bound: >-
        Streamed 500 races at a time, within 2 minutes. A node sends 4 longer than that at once, one for each player;
        more get 429.
      tags: [Players]
      summary: Download everything kept about the caller
      security: [{bearer: []}, {cookie: []}]
      responses:
        "200":
          description: A JSON attachment.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/PersonalData"}
              example:
                player: {id: *ada, name: Ada}
                stats:
                  pyramid:
                    played: 2
                    wins: 1
                    winRate: 0.5
                    fastestMs: 61250
                    fastestRaceId: *raceId
                    fewestMoves: 58
                    bestScore: 5980
                    currentStreak: 1
                    bestStreak: 1
                    victories: 1
                    rating: {value: 1120, provisional: true}
                    ratingHistory: [{at: 1798189261250, value: 1120}]
                timeZone: UTC
                createdAt: 1798189000000
                banned: false
                races: [*pastRace]
                rivalIds: []
                rooms: [{code: K7M2QX, owner: true, visitedAt: 1798189195000}]
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/me/recovery-code:
    post:
      operationId: createRecoveryCode
      x-bound: One code, which replaces the last.
      tags: [Players]
      summary: Make a code for signing in elsewhere
      description: It is shown once, and replaces any earlier code.
      security: [{bearer: []}, {cookie: []}]
      responses:
        "201":
          description: The code.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Recovery"}
              example: {recoveryCode: EXAMPLE-CODE}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/me/devices:
    get:
      operationId: listDevices
      x-bound: One record, with up to 10 devices.
      tags: [Players]
      summary: List where the caller is signed in
      security: [{bearer: []}, {cookie: []}]
      responses:
        "200":
          description: The devices, latest first.
          content:
            application/json:
              schema:
                type: object
                required: [devices]
                properties:
                  devices: {type: array, items: {$ref: "#/components/schemas/Device"}}
              example:
                devices: [{id: 9f2c41d07be35a68, name: Firefox on Linux, signedInAt: 1798189000000, current: true}]
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/me/devices/{id}:
    delete:
      operationId: signOutDevice
      x-bound: One record.
      tags: [Players]
      summary: Sign a device out
      description: >-
        Its token stops working, and its sockets close with 4505. The only device of a player who has no recovery
        code is refused with `wrong_phase`.
      security: [{bearer: []}, {cookie: []}]
      parameters:
        - {name: id, in: path, required: true, schema: {type: string}, example: 9f2c41d07be35a68}
      responses:
        "204":
          description: It is not signed in.
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/me/friends:
    get:
      operationId: listFriends
      x-bound: 200 friends and sent requests, and 100 received. A new friend's record reads up to 2,000 of the caller's races, once.
      tags: [Friends]
      summary: List the caller's friends and requests
      security: [{bearer: []}, {cookie: []}]
      responses:
        "200":
          description: Received requests, friends who are online, other friends and sent requests, each by name.
          content:
            application/json:
              schema:
                type: object
                required: [friends, link]
                properties:
                  friends: {type: array, items: {$ref: "shared.schema.yaml#/$defs/Friend"}}
                  link: {type: string, format: uri, description: The page on which others can ask to be the caller's friend.}
              example:
                friends:
                  - &friend
                    player: &bo {id: 5c1d8e27-40af-4b93-8d65-f27a0c9e3b14, name: Bo}
                    state: friends
                    online: true
                    since: 1798189000000
                    record: {won: 3, lost: 2, tied: 0}
                link: https://cards.example.org/friends/add/0b6f3a52-8c1e-4d7a-9f24-5e8d1c7b3a90
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/me/friends/{playerId}:
    put:
      operationId: askFriend
      x-bound: Reads both players' lists, and is `wrong_phase` if either is full. 30 a minute from a player.
      tags: [Friends]
      summary: Ask to be friends, or accept
      description: >-
        Idempotent. A request lapses after 30 days. Asking someone whom the caller blocks is `wrong_phase`.
      security: [{bearer: []}, {cookie: []}]
      parameters:
        - $ref: "#/components/parameters/racerId"
      responses:
        "200":
          description: The other player's line of the caller's list.
          content:
            application/json:
              schema:
                type: object
                required: [friend]
                properties:
                  friend: {$ref: "shared.schema.yaml#/$defs/Friend"}
              example: {friend: *friend}
        default: {$ref: "#/components/responses/Failure"}
    delete:
      operationId: endFriendship
      x-bound: Three records.
      tags: [Friends]
      summary: Withdraw or decline a request, or end a friendship
      security: [{bearer: []}, {cookie: []}]
      parameters:
        - $ref: "#/components/parameters/racerId"
      responses:
        "204":
          description: Nothing is left between the two.
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/me/blocks:
    get:
      operationId: listBlocks
      x-bound: 500 players.
      tags: [Friends]
      summary: List those whom the caller blocks
      security: [{bearer: []}, {cookie: []}]
      responses:
        "200":
          description: The blocks, latest first.
          content:
            application/json:
              schema:
                type: object
                required: [blocks]
                properties:
                  blocks: {type: array, items: {$ref: "shared.schema.yaml#/$defs/DatedPlayer"}}
              example: {blocks: [{player: *bo, at: 1798189000000}]}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/me/blocks/{playerId}:
    put:
      operationId: blockPlayer
      x-bound: 500 blocks, after which it is `wrong_phase`. 30 a minute from a player.
      tags: [Friends]
      summary: Block a player
      description: >-
        Ends any friendship, and keeps that player's requests, invitations, chat and reactions from the caller.
        They are not told.
      security: [{bearer: []}, {cookie: []}]
      parameters:
        - $ref: "#/components/parameters/racerId"
      responses:
        "204":
          description: Blocked.
        default: {$ref: "#/components/responses/Failure"}
    delete:
      operationId: unblockPlayer
      x-bound: Three records.
      tags: [Friends]
      summary: Unblock a player
      description: >-
        A request that they sent while blocked is dropped.
      security: [{bearer: []}, {cookie: []}]
      parameters:
        - $ref: "#/components/parameters/racerId"
      responses:
        "204":
          description: Not blocked.
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/invitations:
    post:
      operationId: invite
      x-bound: Reads the caller's list. 30 a minute from a player, of which a friend's inbox keeps the latest 5.
      tags: [Friends]
      summary: Invite a friend to a room or a cup
      description: >-
        Anyone but a friend is `forbidden`. One to a room waits for 24 hours, and one to a cup for a week or until it
        starts. It replaces the caller's earlier invitation to the same place.
      security: [{bearer: []}, {cookie: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              description: It has one of `roomCode` and `cupId`.
              type: object
              required: [playerId]
              properties:
                playerId: {$ref: "shared.schema.yaml#/$defs/PlayerId"}
                roomCode: {type: string, description: Any room but one for a single player.}
                cupId: {type: string, description: A cup that the friend can enter or is in.}
            example: {playerId: *ada, roomCode: K7M2QX}
      responses:
        "201":
          description: The item, as the friend's inbox has it.
          content:
            application/json:
              schema:
                type: object
                required: [invitation]
                properties:
                  invitation: {$ref: "shared.schema.yaml#/$defs/InboxItem"}
              example:
                invitation: &item
                  id: e3a7b6d1-29c4-4f08-b5e2-71d94a0c8f36
                  kind: invitation
                  from: *bo
                  roomCode: K7M2QX
                  cupId: null
                  at: 1798189000000
                  expiresAt: 1798275400000
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/me/inbox:
    get:
      operationId: getInbox
      x-bound: 50 items, after which the oldest goes, and 100 requests.
      tags: [Friends]
      summary: Read what awaits the caller's answer
      security: [{bearer: []}, {cookie: []}]
      responses:
        "200":
          description: The inbox.
          content:
            application/json:
              schema: {$ref: "shared.schema.yaml#/$defs/Inbox"}
              example: {items: [*item], requests: [{player: *bo, at: 1798189000000}]}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/me/inbox/{id}:
    delete:
      operationId: dismissItem
      x-bound: One record.
      tags: [Friends]
      summary: Dismiss an item
      security: [{bearer: []}, {cookie: []}]
      parameters:
        - {name: id, in: path, required: true, schema: {type: string}, example: e3a7b6d1-29c4-4f08-b5e2-71d94a0c8f36}
      responses:
        "204":
          description: It is not in the inbox.
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/games:
    get:
      operationId: listGames
      x-bound: Fixed content.
      tags: [Games]
      summary: List the games
      responses:
        "200":
          description: Every game.
          content:
            application/json:
              schema:
                type: object
                required: [games]
                properties:
                  games: {type: array, items: {$ref: "#/components/schemas/Game"}}
              example:
                games:
                  - &game
                    id: pyramid
                    name: Pyramid
                    rules: pyramid/1
                    summary: Remove cards that total 13.
                    main: false
                    pairsOnly: false
                    pilesOnly: false
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/games/{game}:
    get:
      operationId: getGame
      x-bound: Fixed content.
      tags: [Games]
      summary: Read a game, with all that predicts its plays
      parameters:
        - $ref: "#/components/parameters/game"
      responses:
        "200":
          description: The game.
          content:
            application/json:
              schema:
                type: object
                required: [game]
                properties:
                  game:
                    type: object
                    allOf: [{$ref: "#/components/schemas/Game"}]
                    required: [mechanics]
                    properties:
                      mechanics: {$ref: "shared.schema.yaml#/$defs/Mechanics"}
              example:
                game:
                  id: pyramid
                  name: Pyramid
                  rules: pyramid/1
                  summary: Remove cards that total 13.
                  main: false
                  pairsOnly: false
                  pilesOnly: false
                  mechanics:
                    summary: Remove cards that total 13.
                    matches: [[KS], [4H, 9C], [6D, 7S]]
                    advice: {K: A King leaves alone.}
                    covers: [[1, 2], [], [], []]
                    stockRule: waste
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/rooms:
    post:
      operationId: createRoom
      x-bound: 200 at once from an address, refilling in a minute. A named deal waits its turn for one bounded search.
      tags: [Rooms]
      summary: Open a room
      description: "`game` or `dealCode` is required. The caller is its owner and host."
      security: [{bearer: []}, {cookie: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "shared.schema.yaml#/$defs/Settings"}
            example: {game: pyramid, public: true}
      responses:
        "201":
          description: The room.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Invitation"}
              example: &invitation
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
                inviteUrl: https://cards.example/r/K7M2QX
        default: {$ref: "#/components/responses/Failure"}
    get:
      operationId: listRooms
      x-bound: One page of up to 100 rooms and 1,000 members, from a shared reading of the 10,000 most joinable.
      tags: [Rooms]
      summary: List the public rooms that have someone in them
      parameters:
        - name: game
          in: query
          description: Only this game.
          schema: {$ref: "shared.schema.yaml#/$defs/GameId"}
        - name: difficulty
          in: query
          description: Only this difficulty.
          schema: {$ref: "shared.schema.yaml#/$defs/Difficulty"}
        - name: phase
          in: query
          description: Only this phase.
          schema: {$ref: "shared.schema.yaml#/$defs/Phase"}
        - name: rated
          in: query
          description: Only rated rooms, or only unrated ones.
          schema: {type: boolean}
        - name: open
          in: query
          description: If true, only rooms with a free seat.
          schema: {type: boolean}
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
      responses:
        "200":
          description: The page.
          content:
            application/json:
              schema: {$ref: "shared.schema.yaml#/$defs/Directory"}
              example: {rooms: [*room], nextCursor: null}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/rooms/{code}:
    get:
      operationId: getRoom
      x-bound: One record of up to 200 members.
      tags: [Rooms]
      summary: Read a room
      parameters:
        - $ref: "#/components/parameters/code"
      responses:
        "200":
          description: The room.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Invitation"}
              example: *invitation
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/rooms/{code}/removed:
    get:
      operationId: listRemoved
      x-bound: Reads the room and at most 200 players, since a room forgets its oldest kick past that.
      tags: [Rooms]
      summary: List who has been kicked from a room
      description: For its owner, or its host if it has none. Anyone else gets 403.
      security: [{bearer: []}, {cookie: []}]
      parameters:
        - $ref: "#/components/parameters/code"
      responses:
        "200":
          description: Those whom `readmit` would let back in, latest first.
          content:
            application/json:
              schema:
                type: object
                required: [players]
                properties:
                  players: {type: array, items: {$ref: "shared.schema.yaml#/$defs/Player"}}
              example: {players: [{id: *ada, name: Ada}]}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/rooms/{code}/earlier:
    get:
      operationId: listEarlierRuns
      x-bound: Reads the room and at most 5 races of one racer each, with their logs of at most 2,001 actions.
      tags: [Rooms]
      summary: List the earlier entrants who run beside an attempt at a cup's round
      description: For the attempt's own player. Anyone else gets 403, and any other kind of room is 404.
      security: [{bearer: []}, {cookie: []}]
      parameters:
        - $ref: "#/components/parameters/code"
      responses:
        "200":
          description: The best of each fifth of those who had finished when the attempt began, best first.
          content:
            application/json:
              schema:
                type: object
                required: [runs]
                properties:
                  runs:
                    type: array
                    maxItems: 5
                    items:
                      type: object
                      required: [playerId, name, state, timeMs, bestLeft, progress]
                      properties:
                        playerId: {$ref: "shared.schema.yaml#/$defs/PlayerId"}
                        name: {type: string}
                        state: {type: string, enum: [cleared, resigned, timed_out]}
                        timeMs: {type: [integer, "null"], description: Null unless it was cleared.}
                        bestLeft: {type: integer}
                        progress:
                          description: Each time that the run had fewer cards left than ever before, on its race's clock.
                          type: array
                          items:
                            type: object
                            required: [atMs, left]
                            properties:
                              atMs: {type: integer}
                              left: {type: integer}
              example: {runs: [{playerId: *ada, name: Ada, state: resigned, timeMs: null, bestLeft: 50, progress: [{atMs: 1200, left: 50}]}]}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/me/rooms:
    get:
      operationId: listMyRooms
      x-bound: Reads at most 20 rooms and their owners. A 21st replaces the oldest, sparing those that the caller owns.
      tags: [Rooms]
      summary: List the rooms that the caller can come back to
      description: Those that they have made or been a member of, but for quick matches and games for one.
      security: [{bearer: []}, {cookie: []}]
      responses:
        "200":
          description: The rooms, the latest visited first.
          content:
            application/json:
              schema:
                type: object
                required: [rooms]
                properties:
                  rooms: {type: array, items: {$ref: "shared.schema.yaml#/$defs/Room"}}
              example: {rooms: [*room]}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/me/rooms/{code}:
    delete:
      operationId: forgetRoom
      x-bound: Writes one room and the caller's list of at most 20.
      tags: [Rooms]
      summary: Take a room off the caller's list
      description: >-
        Its owner also leaves it and gives it up to its next host, which is 409 `wrong_phase` while they are in its race.
      security: [{bearer: []}, {cookie: []}]
      parameters:
        - $ref: "#/components/parameters/code"
      responses:
        "204":
          description: The room is not on the list.
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/rooms/{code}/qr.svg:
    get:
      operationId: getRoomQR
      x-bound: One record, and a code for a link of up to 400 characters.
      tags: [Rooms]
      summary: Draw a room's invite link as a QR code
      parameters:
        - $ref: "#/components/parameters/code"
      responses:
        "200":
          description: The image.
          content:
            image/svg+xml:
              schema: {type: string}
              example: <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 37 37">…</svg>
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/rooms/{code}/ws:
    get:
      operationId: openRoomSocket
      x-bound: >-
        200 at once from an address, and 1,000 open. 128 a processor join at a time, and the rest get 503 after 5 s.
        2,000 watchers a room on a node.
      tags: [Sockets]
      summary: Connect to a room
      description: >-
        A WebSocket that takes a seat if one is free, and otherwise watches. A player's new socket takes over from their
        older one. A socket with no token, or a newcomer's to a locked room, is part of the audience, which hears what
        watchers hear and can send only `ping`.
      parameters:
        - $ref: "#/components/parameters/code"
        - name: watch
          in: query
          description: Watch without asking for a seat, leaving alone any seat that the player has.
          schema: {type: boolean}
        - name: tab
          in: query
          description: Names this client, as it chooses.
          schema: {type: string, maxLength: 64}
        - name: resume
          in: query
          description: Marks an automatic reconnect, which is closed with 4500 if another `tab` has connected since.
          schema: {type: boolean}
        - name: away
          in: query
          description: The player is not at the table. The socket is sent no `board`, and does not count as seeing a race.
          schema: {type: boolean}
      responses:
        "101":
          description: Frames are `RoomClientMessage` and `RoomServerMessage` in messages.schema.json.
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/rooms/{code}/screen:
    post:
      operationId: openRoomScreen
      x-bound: Reads three records, and writes the room's one screen.
      tags: [Rooms]
      summary: Get the link of a room's big screen
      description: The same link every time. A cup's room has its cup's, and a room for one has none.
      parameters:
        - $ref: "#/components/parameters/code"
      requestBody: &screenChoices
        content:
          application/json:
            schema:
              type: object
              properties:
                showsInvite: {type: boolean, description: "Shows or hides the QR code. `forbidden` unless `mayEdit`."}
            example: {showsInvite: true}
      responses: &screenLink
        "200":
          description: The link.
          content:
            application/json:
              schema:
                type: object
                required: [id, url, showsInvite, mayEdit]
                properties:
                  id: {type: string}
                  url: {type: string}
                  showsInvite: {type: boolean}
                  mayEdit: {type: boolean, description: "Whether the caller is the host, the owner or the organiser."}
              example: {id: 4kq7x2m9c0ht, url: "https://cards.example.org/screen/4kq7x2m9c0ht", showsInvite: true, mayEdit: true}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/cups/{id}/screen:
    post:
      operationId: openCupScreen
      x-bound: Reads the cup and two records, and writes the cup's one screen.
      tags: [Rooms]
      summary: Get the link of a cup's big screen
      parameters:
        - {name: id, in: path, required: true, schema: {type: string}}
      requestBody: *screenChoices
      responses: *screenLink

  /api/v1/screens/{id}:
    get:
      operationId: getScreen
      x-bound: One record, and for a cup the first 100 rows of its table.
      tags: [Rooms]
      summary: Read a big screen
      parameters: &screenId
        - {name: id, in: path, required: true, description: "Read in any case, and with dashes.", schema: {type: string}}
      responses:
        "200":
          description: The screen, its link and the server's time.
          content:
            application/json:
              schema:
                type: object
                allOf: [{$ref: "shared.schema.yaml#/$defs/ScreenView"}]
                required: [url, now]
                properties:
                  url: {type: string}
                  now: {type: integer}
              example:
                screen: {id: 4kq7x2m9c0ht, hasRoom: true, invite: {path: /r/K7M2QX, code: K7M2QX}}
                cup: null
                url: https://cards.example.org/screen/4kq7x2m9c0ht
                now: 1798189200000
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/screens/{id}/qr.svg:
    get:
      operationId: getScreenQR
      x-bound: As getScreen and getRoomQR.
      tags: [Rooms]
      summary: Draw a big screen's invite as a QR code
      description: It is `forbidden` unless the host has chosen to show the invite.
      parameters: *screenId
      responses:
        "200":
          description: The image.
          content:
            image/svg+xml:
              schema: {type: string}
              example: <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 37 37">…</svg>
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/screens/{id}/ws:
    get:
      operationId: openScreenSocket
      x-bound: As openRoomSocket, whose limits it shares.
      tags: [Sockets]
      summary: Watch a big screen's room
      description: >-
        A room's socket for its audience, whatever token it has. `room.code` and `room.cup.id` are empty, and a word of
        chat that holds either is masked. It is `not_found` for a screen without `hasRoom`.
      parameters: *screenId
      responses:
        "101":
          description: Frames are `RoomClientMessage` and `RoomServerMessage` in messages.schema.json.
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/quick-match:
    post:
      operationId: quickMatch
      x-bound: >-
        A shared reading of the directory, and the ratings in 20 rooms. Counts as a new room against the address's
        limit.
      tags: [Rooms]
      summary: Find or open a public room
      security: [{bearer: []}, {cookie: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [game]
              properties:
                game: {$ref: "shared.schema.yaml#/$defs/GameId"}
            example: {game: pyramid}
      responses:
        "200":
          description: >-
            A room for the caller to connect to, in which they are ready for the next race. If someone there is racing
            bots, the caller is `waiting` until that race ends.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Invitation"}
              example: *invitation
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/rooms/{code}/seat:
    post:
      operationId: takeSeat
      x-bound: Changes one room, and holds its start until at most 60 s after two people are ready.
      tags: [Rooms]
      summary: Be ready for a public room's next race
      description: >-
        Seats the caller, ready, or queues them if a race is under way. The start waits up to 8 s for them to connect.
        A private room is `forbidden`, and one with no seat free is `room_full`.
      security: [{bearer: []}, {cookie: []}]
      parameters:
        - $ref: "#/components/parameters/code"
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                learning: {type: boolean, description: "Hold the start for 45 s, or until the caller sends `ready`."}
            example: {learning: true}
      responses:
        "200":
          description: The room, for the caller to connect to.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Invitation"}
              example: *invitation
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/rooms/{code}/warm-up:
    post:
      operationId: warmUp
      x-bound: Reads one room and makes one, within the address's limit on new rooms.
      tags: [Rooms]
      summary: Race bots while waiting for a room's race to end
      description: >-
        For a member who is `waiting` and `ready`; otherwise `wrong_phase`. Keep the socket to the awaited room open.
        The warm-up starts as the caller connects, and `leave` ends it without counting it.
      security: [{bearer: []}, {cookie: []}]
      parameters:
        - $ref: "#/components/parameters/code"
      responses:
        "201":
          description: A new private room with three bots.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Invitation"}
              example: *invitation
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/activity:
    get:
      operationId: getActivity
      x-bound: Shares one reading of the directory a second, and lists 20 of those who are waiting.
      tags: [Rooms]
      summary: How many are online and waiting
      responses:
        "200":
          description: The site as it was at most a second ago.
          content:
            application/json:
              schema: {$ref: "shared.schema.yaml#/$defs/Activity"}
              example: {online: 3, waiting: 1, seekers: [{playerId: *ada, game: exit, roomCode: K7M2QX}]}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/solo:
    post:
      operationId: playSolo
      x-bound: Counts as a new room against the address's limit. Practice reads the race as getRace does, under its limit.
      tags: [Solo]
      summary: Play alone, race a ghost or practise
      description: >-
        The race starts as the player connects to the room, and `ready` after it starts another. An unfinished solo game
        of that game is returned instead, unless `fresh` or `dealCode` is given. `ghost` and `from` leave that game
        alone. While it is unfinished, `ready` for that game in another solo room is `wrong_phase`.
      security: [{bearer: []}, {cookie: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/SoloRequest"}
            example: {game: pyramid, difficulty: easy}
      responses:
        "200":
          description: A room for one.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Invitation"}
              example: *invitation
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/unfinished/{id}:
    delete:
      operationId: giveUp
      x-bound: Ends one run of up to 2,000 actions.
      tags: [Solo]
      summary: Give up an unfinished game for one
      description: Resigns that race if `GET /api/v1/me` lists it, and otherwise does nothing. It is 409 `wrong_phase` in a countdown.
      security: [{bearer: []}, {cookie: []}]
      parameters:
        - $ref: "#/components/parameters/raceId"
      responses:
        "204":
          description: The caller no longer has that game unfinished.
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/daily/{game}:
    get:
      operationId: getDaily
      x-bound: The player's own attempt only.
      tags: [Solo]
      summary: Read today's date and the caller's attempt
      parameters:
        - $ref: "#/components/parameters/game"
      responses:
        "200":
          description: The day.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Daily"}
              example:
                day: "2026-12-25"
                now: 1798189300000
                nextAt: 1798243200000
                attempt: {roomCode: K7M2QX, raceId: *raceId, standing: null}
        default: {$ref: "#/components/responses/Failure"}
    post:
      operationId: playDaily
      x-bound: One attempt a game a day, on a deal that is found once. Counts as a new room against the address's limit.
      tags: [Solo]
      summary: Begin or return to today's one attempt
      description: A new attempt begins at once, with a countdown of 3 s.
      security: [{bearer: []}, {cookie: []}]
      parameters:
        - $ref: "#/components/parameters/game"
      responses:
        "200":
          description: A room for one.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Invitation"}
              example: *invitation
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/cups:
    post:
      operationId: createCup
      x-bound: >-
        20 rounds, and one room if it is live. Counts as a new room against the address's limit. A player organises up
        to 50 cups and duels that are not over; more get 409.
      tags: [Cups]
      summary: Make a cup
      description: It needs `title`, `pace` and `rounds`. The organiser is not entered.
      security: [{bearer: []}, {cookie: []}]
      requestBody:
        content:
          application/json:
            schema: {$ref: "#/components/schemas/CupChoices"}
            example: {title: Friday Club, pace: live, rounds: [{game: exit}], startsAt: 1798227000000}
      responses:
        "201":
          description: The cup, and the link to its page.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/CupInvitation"}
              example: &cupInvitation
                cup: &cup
                  id: &cupId k4xq7m2zvb5ntw3e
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
                inviteUrl: https://cards.example.org/cups/k4xq7m2zvb5ntw3e
        default: {$ref: "#/components/responses/Failure"}
    get:
      operationId: listCups
      x-bound: Up to 100 cups' records, and none of their runs.
      tags: [Cups]
      summary: List the public cups that are not over
      parameters:
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
      responses:
        "200":
          description: The cups, soonest first.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/PublicCups"}
              example: {cups: [*cup], nextCursor: null}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/duels:
    post:
      operationId: createDuel
      x-bound: As createCup, and counts as one of the caller's 30 invitations a minute.
      tags: [Cups]
      summary: Challenge a friend to a duel
      description: >-
        A one-round any-time cup for the two, which ends when both have run, or after 7 days. Anyone but a friend is
        `forbidden`. Until the caller has begun it, asking again gives the same duel.
      security: [{bearer: []}, {cookie: []}]
      requestBody:
        content:
          application/json:
            schema: {$ref: "#/components/schemas/DuelChoices"}
            example: {playerId: *ada, game: pyramid}
      responses:
        "201":
          description: The duel.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/CupInvitation"}
              example: *cupInvitation
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/cups/{id}:
    get:
      operationId: getCup
      x-bound: >-
        Up to 1,000 entrants by 20 rounds, about 2 MB. A node keeps 32 tables, and reads again only the rounds that have
        changed.
      tags: [Cups]
      summary: Read a cup and its table
      description: Without `limit` it has every row.
      parameters:
        - $ref: "#/components/parameters/cupId"
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
      responses:
        "200":
          description: The cup.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/CupPage"}
              example:
                cup: *cup
                standings: []
                size: 0
                nextCursor: null
                teams: []
                you: &cupPart {organiser: true, entered: false, standing: null, attempts: []}
                now: 1798189000000
                inviteUrl: https://cards.example.org/cups/k4xq7m2zvb5ntw3e
        default: {$ref: "#/components/responses/Failure"}
    patch:
      operationId: editCup
      x-bound: One write of the cup's record and a recount. 30 changes to cups a minute from a player.
      tags: [Cups]
      summary: Edit a cup
      description: >-
        For the organiser, before the start. An empty `repeat` alone is taken at any time, and ends the series.
      security: [{bearer: []}, {cookie: []}]
      parameters:
        - $ref: "#/components/parameters/cupId"
      requestBody:
        content:
          application/json:
            schema: {$ref: "#/components/schemas/CupChoices"}
            example: {breakS: 60}
      responses:
        "200":
          description: The cup.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/OneCup"}
              example: {cup: *cup}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/cups/{id}/cancel:
    post:
      operationId: cancelCup
      x-bound: One write of the cup's record and a recount. 30 changes to cups a minute from a player.
      tags: [Cups]
      summary: Cancel a cup, or decline a duel
      description: >-
        For the organiser, until someone has raced. A player who was challenged to a duel may until they have begun.
      security: [{bearer: []}, {cookie: []}]
      parameters:
        - $ref: "#/components/parameters/cupId"
      requestBody:
        content:
          application/json:
            schema: {type: object, properties: {keepRepeating: {type: boolean, description: Skips only this cup of a series.}}}
            example: {keepRepeating: true}
      responses:
        "200":
          description: The cup.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/OneCup"}
              example: {cup: *cup}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/cups/{id}/entries:
    post:
      operationId: enterCup
      x-bound: >-
        One write of the cup's record, which has up to 1,000 entrants. 30 changes to cups a minute from a player.
      tags: [Cups]
      summary: Enter a cup
      description: >-
        It is idempotent. Taking a seat in a live cup's room, or beginning an attempt, enters too. Naming another team
        changes to it, until the caller has raced.
      security: [{bearer: []}, {cookie: []}]
      parameters:
        - $ref: "#/components/parameters/cupId"
      requestBody:
        content:
          application/json:
            schema: {type: object, properties: {team: {type: [integer, string, "null"], description: An index in the cup's `teams` or a name.}}}
            example: {team: Red}
      responses:
        "200":
          description: The cup, and the caller's part in it.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/CupEntry"}
              example: {cup: *cup, you: *cupPart}
        default: {$ref: "#/components/responses/Failure"}
    delete:
      operationId: withdrawFromCup
      x-bound: One write each of the cup's record and its room, and a recount. 30 changes to cups a minute from a player.
      tags: [Cups]
      summary: Withdraw from a cup
      description: It gives up any seat in a live cup's room, and is `wrong_phase` once the caller has begun a round.
      security: [{bearer: []}, {cookie: []}]
      parameters:
        - $ref: "#/components/parameters/cupId"
      responses:
        "204":
          description: Done.
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/cups/{id}/closed:
    put:
      operationId: closeCupEntries
      x-bound: One write of the cup's record and a recount. 30 changes to cups a minute from a player.
      tags: [Cups]
      summary: Close a cup's entries
      description: For the organiser.
      security: [{bearer: []}, {cookie: []}]
      parameters:
        - $ref: "#/components/parameters/cupId"
      responses:
        "204":
          description: Done.
        default: {$ref: "#/components/responses/Failure"}
    delete:
      operationId: openCupEntries
      x-bound: One write of the cup's record and a recount. 30 changes to cups a minute from a player.
      tags: [Cups]
      summary: Open a cup's entries again
      security: [{bearer: []}, {cookie: []}]
      parameters:
        - $ref: "#/components/parameters/cupId"
      responses:
        "204":
          description: Done.
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/cups/{id}/rounds/{n}/void:
    put:
      operationId: voidCupRound
      x-bound: One write of the cup's record and a recount. 30 changes to cups a minute from a player.
      tags: [Cups]
      summary: Void a round
      description: For the organiser. The round gives no points, and is not played if it has yet to begin.
      security: [{bearer: []}, {cookie: []}]
      parameters:
        - $ref: "#/components/parameters/cupId"
        - $ref: "#/components/parameters/round"
      responses:
        "204":
          description: Done.
        default: {$ref: "#/components/responses/Failure"}
    delete:
      operationId: restoreCupRound
      x-bound: One write of the cup's record and a recount. 30 changes to cups a minute from a player.
      tags: [Cups]
      summary: Restore a voided round
      security: [{bearer: []}, {cookie: []}]
      parameters:
        - $ref: "#/components/parameters/cupId"
        - $ref: "#/components/parameters/round"
      responses:
        "204":
          description: Done.
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/cups/{id}/disqualified/{playerId}:
    put:
      operationId: disqualifyEntrant
      x-bound: One write of the cup's record and a recount. 30 changes to cups a minute from a player.
      tags: [Cups]
      summary: Disqualify an entrant
      description: For the organiser. They cannot race, and the table is counted as if they never had.
      security: [{bearer: []}, {cookie: []}]
      parameters:
        - $ref: "#/components/parameters/cupId"
        - $ref: "#/components/parameters/racerId"
      responses:
        "204":
          description: Done.
        default: {$ref: "#/components/responses/Failure"}
    delete:
      operationId: reinstateEntrant
      x-bound: One write of the cup's record and a recount. 30 changes to cups a minute from a player.
      tags: [Cups]
      summary: Reinstate an entrant
      security: [{bearer: []}, {cookie: []}]
      parameters:
        - $ref: "#/components/parameters/cupId"
        - $ref: "#/components/parameters/racerId"
      responses:
        "204":
          description: Done.
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/cups/{id}/rounds/{n}/attempt:
    post:
      operationId: attemptCupRound
      x-bound: One attempt a round, on a deal that is found once. Counts as a new room against the address's limit.
      tags: [Cups]
      summary: Begin or return to the one attempt at an any-time cup's round
      description: >-
        It enters the caller. A new attempt begins at once, with a countdown of 3 s, and ends at the cup's `endsAt` at
        the latest.
      security: [{bearer: []}, {cookie: []}]
      parameters:
        - $ref: "#/components/parameters/cupId"
        - $ref: "#/components/parameters/round"
      responses:
        "200":
          description: A room for one.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Invitation"}
              example: *invitation
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/cups/{id}/standings.csv:
    get:
      operationId: getCupCSV
      x-bound: As getCup, and about 100 KB.
      tags: [Cups]
      summary: Download a cup's table for a spreadsheet
      parameters:
        - $ref: "#/components/parameters/cupId"
      responses:
        "200":
          description: UTF-8 with a byte order mark. Text that could be taken for a formula has an apostrophe before it.
          content:
            text/csv:
              schema: {type: string}
              example: "Place,Name,Points,Clears,Time (s),Round 1,Note,Player id\r\n"
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/cups/{id}/calendar.ics:
    get:
      operationId: getCupCalendar
      x-bound: One record.
      tags: [Cups]
      summary: Download a cup's date for a calendar
      description: It is `wrong_phase` for a cup with no `startsAt`.
      parameters:
        - $ref: "#/components/parameters/cupId"
      responses:
        "200":
          description: An iCalendar file with one event.
          content:
            text/calendar:
              schema: {type: string}
              example: "BEGIN:VCALENDAR\r\n…"
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/series/{id}:
    get:
      operationId: getSeason
      x-bound: Up to 52 cups' records, none of their runs, and 100 rows.
      tags: [Cups]
      summary: Read a season of a repeating cup
      description: The id is the series' or that of any of its cups. `limit` is 100 by default.
      parameters:
        - $ref: "#/components/parameters/cupId"
        - {name: season, in: query, description: The latest by default., schema: {type: integer, minimum: 1}}
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
      responses:
        "200":
          description: The season.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Season"}
              example:
                series: {id: *cupId, title: Friday Club, repeat: weekly, timeZone: UTC, currentId: *cupId, season: 1, seasonCount: 1}
                cups: [{id: *cupId, number: 1, state: scheduled, startsAt: 1798227000000, entrantCount: 0, winners: []}]
                standings: []
                size: 0
                nextCursor: null
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/me/cups:
    get:
      operationId: listMyCups
      x-bound: Up to 100 cups' records, and none of their runs.
      tags: [Cups]
      summary: List the cups that the caller has entered or organises
      security: [{bearer: []}, {cookie: []}]
      parameters:
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
      responses:
        "200":
          description: The cups.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/PlayerCups"}
              example: {cups: [], nextCursor: null}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/players/{id}/cups:
    get:
      operationId: listPlayerCups
      x-bound: Up to 100 cups' records, and none of their runs.
      tags: [Cups]
      summary: List a player's cups
      description: >-
        A private cup is left out unless the caller is in it, or it has finished and is in no series. So a page can be
        short, or empty, and still have a `nextCursor`.
      parameters:
        - $ref: "#/components/parameters/playerId"
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
      responses:
        "200":
          description: The cups.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/PlayerCups"}
              example: {cups: [], nextCursor: null}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/races/{id}:
    get:
      operationId: getRace
      x-bound: >-
        Up to 100 runs of 2,000 actions, shared by simultaneous readers and sent within 2 minutes. A node holds 600,000
        actions of replays, of which 450,000 from races of over 5,000; more get 429.
      tags: [Races]
      summary: Read a finished race and its moves
      description: It is 409 `wrong_phase` before the race is over.
      parameters:
        - $ref: "#/components/parameters/raceId"
      responses:
        "200":
          description: The race.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Replay"}
              example:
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
                startsAt: 1798189200000
                endedAt: 1798189261250
                durationMs: 61250
                closedUntil: null
                opening: {piles: [[KS, 4H], [9C], [], [5D]], stock: [2C, QH], waste: [7S, 6D], redeals: 2}
                runs: [{playerId: *ada, moves: [{seq: 1, action: remove, cards: [4H, 9C], atMs: 1400, left: 6}]}]
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/races/{id}/review:
    get:
      operationId: getReview
      x-bound: >-
        Worked out once, behind hints, and shared. It has a limit of its own, as large as getRace's. One that is not
        ready in 6 s gets 429, and goes on while it is asked for every 30 s.
      tags: [Races]
      summary: List each racer's mistakes
      description: It is 409 `wrong_phase` before the race is over, and 404 once its moves have expired.
      parameters:
        - $ref: "#/components/parameters/raceId"
      responses:
        "200":
          description: The review.
          content:
            application/json:
              schema:
                type: object
                required: [runs]
                properties:
                  runs: {type: array, items: {$ref: "#/components/schemas/ReviewedRun"}}
              example:
                runs:
                  - playerId: *ada
                    accuracy: 0.96
                    mistakes:
                      - seq: 9
                        play: {action: draw}
                        better: {action: remove, cards: [4H, 9C]}
                        costMs: 8200
                        recoveredSeq: 14
                    continuation: {seq: 57, line: [{action: remove, cards: [KD]}]}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/races/{id}/challenges/{playerId}:
    get:
      operationId: getChallenge
      x-bound: One result and one page of up to 100 attempts. The moves are not read.
      tags: [Races]
      summary: Read a run and the attempts to beat it
      description: It is 409 `wrong_phase` before the race is over.
      parameters:
        - $ref: "#/components/parameters/raceId"
        - $ref: "#/components/parameters/racerId"
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
      responses:
        "200":
          description: The challenge.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Challenge"}
              example: &challenge
                challenge:
                  raceId: *raceId
                  game: pyramid
                  difficulty: medium
                  dealWinnable: true
                  endedAt: 1798189261250
                  standing: *standing
                  aided: false
                  tooFast: false
                  url: https://cards.example/challenge/7d2c9e14-3b5a-4f86-a1c0-92e4b6d8f357/0b6f3a52-8c1e-4d7a-9f24-5e8d1c7b3a90
                  closedUntil: null
                attempts:
                  - rank: 1
                    player: {id: *ada, name: Ada}
                    raceId: *raceId
                    at: 1798189261250
                    state: cleared
                    bestLeft: 0
                    timeMs: 58900
                    aided: false
                size: 1
                nextCursor: null
        default: {$ref: "#/components/responses/Failure"}
    post:
      operationId: keepChallenge
      x-bound: As getChallenge, and one write for the race.
      tags: [Races]
      summary: Keep a race's moves for good, so that its challenge always has a ghost
      security: [{bearer: []}, {cookie: []}]
      parameters:
        - $ref: "#/components/parameters/raceId"
        - $ref: "#/components/parameters/racerId"
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
      responses:
        "200":
          description: The challenge.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Challenge"}
              example: *challenge
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/leaderboards/{game}/{board}:
    get:
      operationId: getLeaderboard
      x-bound: One page of up to 100 entries, which costs the same at any depth. rivalsOf looks up 200 players.
      tags: [Leaderboards]
      summary: Read a page of a board
      description: A board's `cursor` is the number of entries before the page, so a client can also count backwards.
      parameters:
        - $ref: "#/components/parameters/game"
        - name: board
          in: path
          required: true
          description: Victories are first places in rated races. The last three boards hold milliseconds.
          schema: {type: string, enum: [rating, victories, fastest, daily, deal]}
          example: fastest
        - name: difficulty
          in: query
          description: For `fastest`.
          schema: {$ref: "shared.schema.yaml#/$defs/Difficulty", default: medium}
        - name: period
          in: query
          description: For `fastest` and `victories`.
          schema: {type: string, enum: [all, week], default: all}
        - name: day
          in: query
          description: For `daily`. The default is today.
          schema: {$ref: "shared.schema.yaml#/$defs/Day"}
        - name: dealCode
          in: query
          description: Required for `deal`.
          schema: {type: string}
        - name: around
          in: query
          description: The page with this player in the middle, or the top if they are not on the board.
          schema: {$ref: "shared.schema.yaml#/$defs/PlayerId"}
        - name: rivalsOf
          in: query
          description: Only this player and those they have raced, ranked among themselves.
          schema: {$ref: "shared.schema.yaml#/$defs/PlayerId"}
        - name: friends
          in: query
          description: Only the caller and their friends, ranked among themselves. It needs a token, and excludes `rivalsOf`.
          schema: {type: boolean}
        - name: pin
          in: query
          description: Gives this player's entry as `pinned`.
          schema: {$ref: "shared.schema.yaml#/$defs/PlayerId"}
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
      responses:
        "200":
          description: The page.
          content:
            application/json:
              schema: {$ref: "shared.schema.yaml#/$defs/Leaderboard"}
              example:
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
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/live:
    get:
      operationId: openLiveSocket
      x-bound: 200 at once from an address, and 1,000 open. 8 topics a socket.
      tags: [Sockets]
      summary: Follow the public rooms, the leaderboards, friends and the inbox
      description: A WebSocket. Only the topics about the caller need a token, and a socket that has one shows them as online.
      parameters:
        - name: screen
          in: query
          description: On a private site, a big screen's id opens the socket with no token, for the `screens/{id}` topics only.
          schema: {type: string}
          example: 7k2m9x4qwd3f
      responses:
        "101":
          description: Frames are `LiveClientMessage` and `LiveServerMessage` in messages.schema.json.
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/reports:
    post:
      operationId: report
      x-bound: 10 an hour from a player and 200 from an address; 5 open from one player about another, 30 about one player, and 1,000 players in the queue. More get 429.
      tags: [Players]
      summary: Report a run, a name or a line of chat
      description: >-
        A repeat counts once. With `roomCode` and `lineId`, the server quotes that line for the moderators.
      security: [{bearer: []}, {cookie: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [playerId, reason]
              properties:
                playerId: {$ref: "shared.schema.yaml#/$defs/PlayerId"}
                reason: {$ref: "#/components/schemas/ReportReason"}
                raceId: {$ref: "shared.schema.yaml#/$defs/RaceId"}
                text: {type: string, description: Up to 300 characters.}
                roomCode: {type: string}
                lineId: {type: integer}
            example: {playerId: *ada, reason: cheating, raceId: *raceId}
      responses:
        "204":
          description: Reported.
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/moderators:
    post:
      operationId: claimLink
      x-bound: Two records and a line of the log.
      tags: [Administration]
      summary: Become a moderator with the code of a link
      description: >-
        The code follows `#code=` in the link, and the whole link will do. It works once, within 30 minutes; any other is 403.
      security: [{bearer: []}, {cookie: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [code]
              properties:
                code: {type: string}
            example: {code: EXAMPLE-CODE}
      responses:
        "204":
          description: The caller is a moderator.
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/admin/links:
    post:
      operationId: createLink
      x-bound: One record and a line of the log.
      tags: [Administration]
      summary: Make a link that makes its opener a moderator
      security: [{admin: []}]
      responses:
        "201":
          description: The link.
          content:
            application/json:
              schema:
                type: object
                required: [url, expiresAt]
                properties:
                  url: {type: string}
                  expiresAt: {$ref: "shared.schema.yaml#/$defs/Instant"}
              example:
                url: https://cards.example.org/admin#code=EXAMPLE-CODE
                expiresAt: 1798190800000
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/admin/summary:
    get:
      operationId: getSummary
      x-bound: Five counts and one record. The first reading of a list of players waits up to 5 s for it to be built, then gets 503.
      tags: [Administration]
      summary: Read the site's numbers
      security: [{admin: []}, {bearer: []}, {cookie: []}]
      responses:
        "200":
          description: The numbers.
          content:
            application/json:
              schema:
                type: object
                required: [players, online, racesUnderWay, reports, bans, moderators]
                properties:
                  players: {type: integer}
                  online: {type: integer}
                  racesUnderWay: {type: integer, description: Solo games that can still be resumed are included.}
                  reports: {type: integer, description: Players in the queue.}
                  bans: {type: integer, description: Players who are banned or off the boards.}
                  moderators: {type: integer}
                  backup:
                    type: object
                    description: The daily backups. Absent if no node makes them.
                    required: [last, failure, overdue]
                    properties:
                      last:
                        type: [object, "null"]
                        description: The latest good one.
                        required: [at, ageS, bytes]
                        properties:
                          at: {type: integer, description: "When it began, in Unix milliseconds."}
                          ageS: {type: integer}
                          bytes: {type: integer}
                      failure: {type: [string, "null"], description: Why the latest attempt failed.}
                      overdue: {type: boolean, description: There has been no good one for 26 hours.}
              example:
                {players: 48, online: 5, racesUnderWay: 2, reports: 1, bans: 0, moderators: 2}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/admin/reports:
    get:
      operationId: listReports
      x-bound: Up to 100 players, with up to 50 reports each.
      tags: [Administration]
      summary: Read the queue
      security: [{admin: []}, {bearer: []}, {cookie: []}]
      parameters:
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
      responses:
        "200":
          description: A row for each player with open reports, latest first.
          content:
            application/json:
              schema:
                type: object
                required: [reports, nextCursor]
                properties:
                  reports: {type: array, items: {$ref: "#/components/schemas/Case"}}
                  size: {type: integer}
                  nextCursor: {type: [string, "null"]}
              example:
                reports:
                  - player: {id: *ada, name: Ada}
                    createdAt: 1798189000000
                    banned: false
                    offBoards: false
                    nameLocked: false
                    formerName: null
                    moderator: false
                    reason: cheating
                    at: 1798189300000
                    items:
                      - &report {reason: cheating, at: 1798189300000, by: null, text: Far fewer mistakes than chance allows., name: Ada, quote: null, raceIds: [*raceId], dismissed: false}
                size: 1
                nextCursor: null
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/admin/players:
    get:
      operationId: searchPlayers
      x-bound: Reads up to 5,000 accounts, 500 at a time.
      tags: [Administration]
      summary: Find players by name
      description: >-
        A page can be empty and still have a `nextCursor`.
      security: [{admin: []}, {bearer: []}, {cookie: []}]
      parameters:
        - {name: q, in: query, schema: {type: string}, description: "Part of a name, an id or a link. With none, everyone is listed."}
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
      responses:
        "200":
          description: Players, newest first.
          content:
            application/json:
              schema:
                type: object
                required: [players, nextCursor]
                properties:
                  players: {type: array, items: {$ref: "#/components/schemas/Account"}}
                  nextCursor: {type: [string, "null"]}
              example:
                players:
                  - &account
                    player: {id: *ada, name: Ada}
                    createdAt: 1798189000000
                    banned: false
                    offBoards: false
                    nameLocked: false
                    formerName: null
                    moderator: false
                nextCursor: null
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/admin/players/{id}:
    get:
      operationId: getAccount
      x-bound: Up to 50 reports.
      tags: [Administration]
      summary: Read a player and the reports about them
      security: [{admin: []}, {bearer: []}, {cookie: []}]
      parameters:
        - $ref: "#/components/parameters/playerId"
      responses:
        "200":
          description: Dismissed reports are included.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Dossier"
              example:
                player: {id: *ada, name: Ada}
                createdAt: 1798189000000
                banned: false
                offBoards: false
                nameLocked: false
                formerName: null
                moderator: false
                reports: [*report]
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/admin/bans:
    get:
      operationId: listBans
      x-bound: Up to 500 accounts.
      tags: [Administration]
      summary: List those who are banned or off the boards
      security: [{admin: []}, {bearer: []}, {cookie: []}]
      parameters:
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
      responses:
        "200":
          description: Players, newest first.
          content:
            application/json:
              schema:
                type: object
                required: [players, nextCursor]
                properties:
                  players: {type: array, items: {$ref: "#/components/schemas/Account"}}
                  nextCursor: {type: [string, "null"]}
              example:
                {players: [*account], nextCursor: null}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/admin/moderators:
    get:
      operationId: listModerators
      x-bound: Up to 100 accounts.
      tags: [Administration]
      summary: List the moderators
      security: [{admin: []}, {bearer: []}, {cookie: []}]
      responses:
        "200":
          description: In the order in which they were named.
          content:
            application/json:
              schema:
                type: object
                required: [players]
                properties:
                  players: {type: array, items: {$ref: "#/components/schemas/Account"}}
              example:
                {players: [*account]}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/admin/log:
    get:
      operationId: getLog
      x-bound: Up to 100 entries. It reads all that are later, of the 10,000 that are kept.
      tags: [Administration]
      summary: Read who did what
      security: [{admin: []}, {bearer: []}, {cookie: []}]
      parameters:
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
      responses:
        "200":
          description: Latest first.
          content:
            application/json:
              schema:
                type: object
                required: [entries, nextCursor]
                properties:
                  entries: {type: array, items: {$ref: "#/components/schemas/LogEntry"}}
                  nextCursor: {type: [string, "null"]}
              example:
                entries:
                  - id: EXAMPLE-ID
                    at: 1798189400000
                    by: null
                    action: ban
                    player: {id: *ada, name: Ada}
                    raceId: null
                    cupId: null
                    undo: {path: /api/v1/admin/players/0b6f3a52-8c1e-4d7a-9f24-5e8d1c7b3a90/ban, body: {banned: false}}
                nextCursor: null
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/admin/races/{id}/remove:
    post:
      operationId: removeResult
      x-bound: Reads one page of 500 races for each of up to 100 racers. A background job does the rest.
      tags: [Administration]
      summary: Remove one racer's result, or with no `playerId` everyone's
      description: >-
        The others move up and are rated again. The standings keep their order, so sort them by `place`.
      security: [{admin: []}, {bearer: []}, {cookie: []}]
      parameters:
        - $ref: "#/components/parameters/raceId"
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                playerId: {$ref: "shared.schema.yaml#/$defs/PlayerId"}
            example: {playerId: *ada}
      responses:
        "204":
          description: Removed.
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/admin/races/{id}/restore:
    post:
      operationId: restoreResult
      x-bound: Reads one page of 500 races for each of up to 100 racers. A background job does the rest.
      tags: [Administration]
      summary: Restore one racer's result, or with no `playerId` everyone's
      security: [{admin: []}, {bearer: []}, {cookie: []}]
      parameters:
        - $ref: "#/components/parameters/raceId"
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                playerId: {$ref: "shared.schema.yaml#/$defs/PlayerId"}
            example: {playerId: *ada}
      responses:
        "204":
          description: Restored.
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/admin/players/{id}/ban:
    post:
      operationId: banPlayer
      x-bound: Reads the player's latest 500 races. A background job does the rest.
      tags: [Administration]
      summary: Ban a player, or lift a ban
      description: >-
        Banning a moderator is 409.
      security: [{admin: []}, {bearer: []}, {cookie: []}]
      parameters:
        - $ref: "#/components/parameters/playerId"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [banned]
              properties:
                banned: {type: boolean}
            example: {banned: true}
      responses:
        "204":
          description: Done.
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/admin/players/{id}/boards:
    post:
      operationId: setOffBoards
      x-bound: Reads the player's latest 500 races. A background job does the rest.
      tags: [Administration]
      summary: Keep a player off the boards while they play, or stop
      security: [{admin: []}, {bearer: []}, {cookie: []}]
      parameters:
        - $ref: "#/components/parameters/playerId"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [offBoards]
              properties:
                offBoards: {type: boolean}
            example: {offBoards: true}
      responses:
        "204":
          description: Done.
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/admin/players/{id}/rename:
    post:
      operationId: renamePlayer
      x-bound: One record, and the player's latest 100 cups.
      tags: [Administration]
      summary: Give a player a name that they cannot change
      security: [{admin: []}, {bearer: []}, {cookie: []}]
      parameters:
        - $ref: "#/components/parameters/playerId"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [name]
              properties:
                name: {type: string}
            example: {name: Guest}
      responses:
        "204":
          description: Renamed.
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/admin/players/{id}/free-name:
    post:
      operationId: freeName
      x-bound: One record.
      tags: [Administration]
      summary: Let a player choose their name again
      security: [{admin: []}, {bearer: []}, {cookie: []}]
      parameters:
        - $ref: "#/components/parameters/playerId"
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                revert: {type: boolean, description: Also gives them back their `formerName`.}
            example: {revert: true}
      responses:
        "204":
          description: Done.
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/admin/players/{id}/reports:
    post:
      operationId: setDismissed
      x-bound: One record.
      tags: [Administration]
      summary: Dismiss a player's open reports, or reopen those dismissed last
      security: [{admin: []}, {bearer: []}, {cookie: []}]
      parameters:
        - $ref: "#/components/parameters/playerId"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [dismissed]
              properties:
                dismissed: {type: boolean}
            example: {dismissed: true}
      responses:
        "204":
          description: Done.
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/admin/cups/{id}/hide:
    post:
      operationId: hideCup
      x-bound: The cup, and the latest of its series.
      tags: [Administration]
      summary: Hide a cup's text and take it off the lists, or stop
      security: [{admin: []}, {bearer: []}, {cookie: []}]
      parameters:
        - {name: id, in: path, required: true, schema: {type: string}}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [hidden]
              properties:
                hidden: {type: boolean}
            example: {hidden: true}
      responses:
        "204":
          description: Done.
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/admin/players/{id}/moderator:
    post:
      operationId: setModerator
      x-bound: One record, with up to 100 moderators.
      tags: [Administration]
      summary: Name a moderator, or remove one
      security: [{admin: []}, {bearer: []}, {cookie: []}]
      parameters:
        - $ref: "#/components/parameters/playerId"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [moderator]
              properties:
                moderator: {type: boolean}
            example: {moderator: true}
      responses:
        "204":
          description: Done.
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/openapi.json:
    get:
      operationId: getOpenAPI
      x-bound: Fixed content.
      tags: [Service]
      summary: Read this description
      responses:
        "200":
          description: An OpenAPI 3.1 document.
          content:
            application/json:
              schema: {type: object, additionalProperties: true}
              example: {openapi: 3.1.0}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/messages.schema.json:
    get:
      operationId: getMessageSchema
      x-bound: Fixed content.
      tags: [Service]
      summary: Read the description of the sockets' messages
      responses:
        "200":
          description: A JSON Schema, draft 2020-12.
          content:
            application/json:
              schema: {type: object, additionalProperties: true}
              example: {title: Impatience socket messages}
        default: {$ref: "#/components/responses/Failure"}

  /healthz:
    get:
      operationId: getHealth
      x-bound: Fixed content.
      tags: [Service]
      summary: Ask whether the process is alive
      responses:
        "200":
          description: It is.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Health"}
              example: {status: ok}
        default: {$ref: "#/components/responses/Failure"}

  /readyz:
    get:
      operationId: getReadiness
      x-bound: One round trip to the store.
      tags: [Service]
      summary: Ask whether the node can serve
      description: It is 503 while the store is away or the node is shutting down.
      responses:
        "200":
          description: It can.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Health"}
              example: {status: ok}
        default: {$ref: "#/components/responses/Failure"}

  /metrics:
    get:
      operationId: getMetrics
      x-bound: 4 at once; more get 503. No label names a room or a player.
      tags: [Service]
      summary: Read the Prometheus metrics
      responses:
        "200":
          description: The text format.
          content:
            text/plain:
              schema: {type: string}
              example: go_goroutines 42
        default: {$ref: "#/components/responses/Failure"}
        "404":
          description: The metrics are served elsewhere.
          content:
            text/html:
              schema: {type: string}
              example: <!doctype html>
components:
  securitySchemes:
    bearer:
      description: The token from `POST /api/v1/players`, on a socket's handshake too. An unknown one is 401.
      type: http
      scheme: bearer
    cookie:
      description: The same token, for a browser. It is HttpOnly, and other sites cannot use it.
      type: apiKey
      in: cookie
      name: impatience_token
    admin:
      description: The server's `--admin-token`. A moderator's own token or cookie opens the same routes.
      type: http
      scheme: bearer
  parameters:
    playerId:
      name: id
      in: path
      required: true
      schema: {$ref: "shared.schema.yaml#/$defs/PlayerId"}
      example: *ada
    racerId:
      name: playerId
      in: path
      required: true
      schema: {$ref: "shared.schema.yaml#/$defs/PlayerId"}
      example: *ada
    raceId:
      name: id
      in: path
      required: true
      schema: {$ref: "shared.schema.yaml#/$defs/RaceId"}
      example: *raceId
    game:
      name: game
      in: path
      required: true
      schema: {$ref: "shared.schema.yaml#/$defs/GameId"}
      example: pyramid
    code:
      name: code
      in: path
      required: true
      description: A room's code, in any case, with spaces or dashes, O for 0 and I or L for 1.
      schema: {type: string}
      example: K7M2QX
    cupId:
      name: id
      in: path
      required: true
      schema: {type: string}
      example: *cupId
    round:
      name: "n"
      in: path
      required: true
      schema: {type: integer, minimum: 1}
      example: 1
    limit:
      name: limit
      in: query
      description: The size of a page. More than 100 is taken as 100.
      schema: {type: integer, minimum: 1, default: 50}
    cursor:
      name: cursor
      in: query
      description: The `nextCursor` of the page before.
      schema: {type: string}
  responses:
    Failure:
      description: A 4xx or 5xx. The `code` of `Refusal` lists each status.
      headers:
        Retry-After:
          description: With 429 and 503, how many seconds to wait.
          schema: {type: integer}
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Failure"}
          example: {error: {code: not_found, message: There is no such route.}}
  schemas:
    Failure:
      type: object
      required: [error]
      properties:
        error: {$ref: "shared.schema.yaml#/$defs/Refusal"}
    Health:
      type: object
      required: [status]
      properties:
        status: {const: ok}
    Profile:
      description: What a player may change. A field that is left out keeps its value.
      type: object
      properties:
        name: {type: string}
        timeZone: {type: string, description: "An IANA name, by which streaks count days. UTC at first."}
    Newcomer:
      type: object
      properties:
        name: {type: string, description: The server picks one for a new player who gives none.}
        timeZone: {type: string, description: "An IANA name, by which streaks count days. UTC at first."}
        joinCode:
          type: string
          description: A private site's code, or an invite link or a moderator's link, whole or from its `#`. A public site ignores it.
    Session:
      type: object
      required: [player, token]
      properties:
        player: {$ref: "shared.schema.yaml#/$defs/Player"}
        token: {type: string, description: "The bearer token, which is also set as a cookie."}
      examples: [*session]
    Recovery:
      type: object
      required: [recoveryCode]
      properties:
        recoveryCode: {type: string}
      examples: [{recoveryCode: EXAMPLE-CODE}]
    Me:
      type: object
      required: [player]
      properties:
        player: {anyOf: [{$ref: "shared.schema.yaml#/$defs/Player"}, {type: "null"}], description: Null for a stranger.}
        suggestedName: {type: string, description: For a stranger only.}
        timeZone: {type: string, description: For a player only.}
        hasRecoveryCode: {type: boolean, description: For a player only.}
        invite: {type: string, description: "For a private site's player only. Any link that ends with this fragment lets its opener in."}
        moderator: {type: boolean, description: For a player only.}
        banned: {type: boolean, description: For a player only.}
        nameLocked: {type: boolean, description: "For a player only. A moderator chose their name, and they cannot change it."}
        offBoards: {type: boolean, description: For a player only. A moderator keeps them off the leaderboards.}
        unfinished:
          description: For a player only. Their solo games and daily attempts that are still under way.
          type: array
          items: {$ref: "shared.schema.yaml#/$defs/Room"}
        unfinishedReruns:
          description: For a player only. Their latest ghost races and practice that are still under way, up to 16.
          type: array
          items: {$ref: "shared.schema.yaml#/$defs/Room"}
    ReportReason: {type: string, enum: [cheating, name, chat]}
    Account:
      description: A player as moderators see them, under their own name even if banned.
      type: object
      required: [player, createdAt, banned, offBoards, nameLocked, formerName, moderator]
      properties:
        player: {$ref: "shared.schema.yaml#/$defs/Player"}
        createdAt: {$ref: "shared.schema.yaml#/$defs/Instant"}
        banned: {type: boolean}
        offBoards: {type: boolean}
        nameLocked: {type: boolean}
        formerName: {type: [string, "null"], description: "The name that a moderator replaced, until the player chooses another."}
        moderator: {type: boolean}
    Report:
      type: object
      required: [reason, at, by, text, name, quote, raceIds, dismissed]
      properties:
        reason: {$ref: "#/components/schemas/ReportReason"}
        at: {$ref: "shared.schema.yaml#/$defs/Instant"}
        by: {anyOf: [{$ref: "shared.schema.yaml#/$defs/Player"}, {type: "null"}], description: Null for the server's evidence of a solver.}
        text: {type: string}
        name: {type: string, description: What the player was called when reported.}
        quote: {type: [string, "null"], description: The line of chat.}
        raceIds: {type: array, items: {$ref: "shared.schema.yaml#/$defs/RaceId"}}
        dismissed: {type: boolean}
    Case:
      description: A player and their open reports, latest first. `reason` and `at` are the first one's.
      $ref: "#/components/schemas/Account"
      required: [reason, at, items]
      properties:
        reason: {$ref: "#/components/schemas/ReportReason"}
        at: {$ref: "shared.schema.yaml#/$defs/Instant"}
        items: {type: array, items: {$ref: "#/components/schemas/Report"}}
    Dossier:
      $ref: "#/components/schemas/Account"
      required: [reports]
      properties:
        reports: {type: array, items: {$ref: "#/components/schemas/Report"}}
        evidence: {type: string, description: "The figures of their latest runs in plain words, suspicious or not. Empty if none has been judged."}
    LogEntry:
      type: object
      required: [id, at, by, action, player, raceId, cupId, undo]
      properties:
        id: {type: string}
        at: {$ref: "shared.schema.yaml#/$defs/Instant"}
        by: {anyOf: [{$ref: "shared.schema.yaml#/$defs/Player"}, {type: "null"}], description: Null for the operator.}
        action:
          type: string
          enum: [remove_result, restore_result, ban, unban, take_off_boards, put_on_boards, rename, revert_name, free_name,
            dismiss, reopen, add_moderator, remove_moderator, hide_cup, show_cup, new_link, claim_link]
        player: {anyOf: [{$ref: "shared.schema.yaml#/$defs/Player"}, {type: "null"}]}
        raceId: {type: [string, "null"]}
        cupId: {type: [string, "null"]}
        undo:
          description: The POST that reverses the action.
          type: [object, "null"]
          required: [path, body]
          properties:
            path: {type: string}
            body: {type: object, additionalProperties: true}
    Device:
      description: A token that is signed in. An older one may have no name and no time.
      type: object
      required: [id, name, signedInAt, current]
      properties:
        id: {type: string}
        name: {type: [string, "null"], description: "The browser and the system that signed in, in words for a player."}
        signedInAt: {anyOf: [{$ref: "shared.schema.yaml#/$defs/Instant"}, {type: "null"}]}
        current: {type: boolean, description: Marks the one that is asking.}
    Career:
      type: object
      required: [player, stats]
      properties:
        player: {$ref: "shared.schema.yaml#/$defs/Player"}
        stats:
          type: object
          additionalProperties: {$ref: "#/components/schemas/Stats"}
          description: For every game's id.
      examples: [*career]
    Stats:
      description: How a player has done at one game. A figure that does not exist yet is null.
      type: object
      required: [played, wins, winRate, fastestMs, fastestRaceId, fewestMoves, bestScore, currentStreak, bestStreak,
        victories, rating, ratingHistory]
      properties:
        played: {type: integer}
        wins: {type: integer, description: Deals cleared.}
        winRate: {type: [number, "null"], minimum: 0, maximum: 1}
        fastestMs: {type: [integer, "null"]}
        fastestRaceId: {anyOf: [{$ref: "shared.schema.yaml#/$defs/RaceId"}, {type: "null"}]}
        fewestMoves: {type: [integer, "null"]}
        bestScore: {type: [integer, "null"]}
        currentStreak: {type: integer, description: In days.}
        bestStreak: {type: integer, description: In days.}
        victories: {type: integer, description: First places in rated races.}
        rating:
          type: [object, "null"]
          required: [value, provisional]
          properties:
            value: {type: integer}
            provisional: {type: boolean}
        ratingHistory:
          description: The last 200 rated races, oldest first.
          type: array
          items:
            type: object
            required: [at, value]
            properties:
              at: {$ref: "shared.schema.yaml#/$defs/Instant"}
              value: {type: integer}
    PastRace:
      description: A line of a player's history.
      type: object
      allOf: [{$ref: "shared.schema.yaml#/$defs/Outcome"}]
      required: [raceId, game, mode, difficulty, endedAt, racerCount]
      properties:
        raceId: {$ref: "shared.schema.yaml#/$defs/RaceId"}
        game: {$ref: "shared.schema.yaml#/$defs/GameId"}
        mode: {$ref: "shared.schema.yaml#/$defs/Mode"}
        day: {type: [string, "null"], format: date, description: "The date of a daily attempt's deal."}
        difficulty: {$ref: "shared.schema.yaml#/$defs/DealDifficulty"}
        endedAt: {$ref: "shared.schema.yaml#/$defs/Instant"}
        racerCount: {type: integer}
      examples: [*pastRace]
    PersonalData:
      type: object
      allOf: [{$ref: "#/components/schemas/Career"}]
      required: [timeZone, createdAt, banned, races, rooms, rivalIds]
      properties:
        timeZone: {type: string}
        createdAt: {$ref: "shared.schema.yaml#/$defs/Instant"}
        banned: {type: boolean}
        races: {type: array, items: {$ref: "#/components/schemas/PastRace"}}
        moderator: {type: boolean}
        nameLocked: {type: boolean}
        offBoards: {type: boolean}
        formerName: {type: [string, "null"]}
        reports:
          description: Those that they have made.
          type: array
          items:
            type: object
            properties:
              playerId: {$ref: "shared.schema.yaml#/$defs/PlayerId"}
              reason: {$ref: "#/components/schemas/ReportReason"}
              at: {$ref: "shared.schema.yaml#/$defs/Instant"}
              text: {type: string}
              raceIds: {type: array, items: {$ref: "shared.schema.yaml#/$defs/RaceId"}}
        takings:
          description: What counts against the daily limits, on the last UTC day that the player was rated. Null before that.
          type: [object, "null"]
          required: [day, from]
          properties:
            day: {type: string}
            from:
              description: By the game, a slash, and the start of an opponent's id or `novices`.
              type: object
              additionalProperties:
                type: object
                required: [points]
                properties: {points: {type: number}, victories: {type: integer}}
        evidence:
          description: The figures that evidence of a solver is weighed on, for runs among the player's latest 50 races.
          type: array
          items:
            type: object
            required: [raceId, risks, lost, pace]
            properties:
              raceId: {type: string}
              risks:
                description: Each position in which some of the obvious plays would have lost the deal.
                type: array
                items: {type: object, required: [losing, plays], properties: {losing: {type: integer}, plays: {type: integer}}}
              lost: {type: boolean, description: They made a losing play at the last of those.}
              pace:
                description: The pauses' mean, standard deviation and correlation with danger, on a logarithmic scale.
                type: [object, "null"]
                required: [typicalS, spread, slowing]
                properties: {typicalS: {type: number}, spread: {type: number}, slowing: {type: number}}
        rivalIds:
          type: array
          items: {$ref: "shared.schema.yaml#/$defs/PlayerId"}
          description: Those they have raced, latest first.
        devices: {type: array, items: {$ref: "#/components/schemas/Device"}}
        friends: {type: array, items: {$ref: "shared.schema.yaml#/$defs/Friend"}, description: Nobody is `online` here.}
        blocks: {type: array, items: {$ref: "shared.schema.yaml#/$defs/DatedPlayer"}}
        cups: {type: array, items: {$ref: "#/components/schemas/PlayerCup"}, description: "The first 2,000 of `GET /api/v1/me/cups`."}
        inbox: {type: array, items: {$ref: "shared.schema.yaml#/$defs/InboxItem"}}
        rooms:
          description: The list behind `GET /api/v1/me/rooms`, which may still name rooms that have expired.
          type: array
          items:
            type: object
            required: [code, owner, visitedAt]
            properties:
              code: {type: string}
              owner: {type: boolean}
              visitedAt: {$ref: "shared.schema.yaml#/$defs/Instant"}
    Game:
      type: object
      required: [id, name, rules, summary, main, pairsOnly, pilesOnly]
      properties:
        id: {$ref: "shared.schema.yaml#/$defs/GameId"}
        name: {type: string}
        rules: {type: string, description: "The rules profile, which changes if what is legal does."}
        summary: {type: string, description: The rule in one line.}
        main: {type: boolean, description: Marks the games to offer first.}
        pairsOnly:
          type: boolean
          description: Cards only ever leave two at a time, so progress can be told in pairs.
        pilesOnly:
          description: Every card lies in a pile, no pile covers another, and the only play is `remove`.
          type: boolean
      examples: [*game]
    Invitation:
      type: object
      required: [room, inviteUrl]
      properties:
        room: {$ref: "shared.schema.yaml#/$defs/Room"}
        inviteUrl: {type: string, format: uri, description: The room's page.}
      examples: [*invitation]
    RunRef:
      description: Names one run of a finished race.
      type: object
      required: [raceId, playerId]
      properties:
        raceId: {$ref: "shared.schema.yaml#/$defs/RaceId"}
        playerId: {$ref: "shared.schema.yaml#/$defs/PlayerId"}
    SoloRequest:
      description: One of `game`, `dealCode`, `ghost` and `from` is required.
      type: object
      properties:
        game: {$ref: "shared.schema.yaml#/$defs/GameId"}
        difficulty: {$ref: "shared.schema.yaml#/$defs/Difficulty"}
        dealCode: {type: string, description: "Plays this deal, giving up any unfinished solo game of its game."}
        fresh: {type: boolean, description: Gives up any unfinished solo game of this game.}
        ghost: {$ref: "#/components/schemas/RunRef", description: "Races that run's ghost on its deal, unranked."}
        from:
          description: Practises from that run's position after `seq` moves. It counts for no statistic.
          type: object
          allOf: [{$ref: "#/components/schemas/RunRef"}]
          properties:
            seq: {type: integer, minimum: 0}
    Daily:
      type: object
      required: [day, now, nextAt, attempt]
      properties:
        day: {$ref: "shared.schema.yaml#/$defs/Day"}
        now: {$ref: "shared.schema.yaml#/$defs/Instant"}
        nextAt: {$ref: "shared.schema.yaml#/$defs/Instant", description: When the next deal opens.}
        attempt:
          description: Null until the caller begins one.
          type: [object, "null"]
          required: [roomCode, raceId, standing]
          properties:
            roomCode: {type: string}
            raceId: {$ref: "shared.schema.yaml#/$defs/RaceId"}
            standing:
              anyOf: [{$ref: "shared.schema.yaml#/$defs/Standing"}, {type: "null"}]
              description: Null until the attempt ends.
    CupChoices:
      description: A cup's settings. In an edit, a field that is left out keeps its value.
      type: object
      properties:
        title: {type: string, description: 1 to 40 characters.}
        description: {type: string, description: Up to 500 characters on 20 lines.}
        pace: {type: string, description: "`live` or `anytime`. It cannot be edited."}
        rounds: {type: array, minItems: 1, maxItems: 20, items: {$ref: "#/components/schemas/RoundChoice"}}
        game: {type: string, description: For the rounds that name none.}
        difficulty: {type: string, description: For the rounds that name none. `medium` by default.}
        startsAt:
          description: >-
            Unix milliseconds, RFC 3339, or a time in `timeZone` such as 2027-01-08T19:30, within a year. By default an
            any-time cup starts now, and a live one when its host says.
          type: [integer, string, "null"]
        endsAt:
          description: >-
            Of an any-time cup, up to 90 days after its start. By default a week, or a day if it repeats daily.
          type: [integer, string, "null"]
        breakS: {type: integer, description: "1 to 3,600. 20 by default."}
        format: {type: string, description: "`points`, or `knockout` for a live cup with no teams."}
        teams:
          description: >-
            2 to 8, or none. A number makes teams that are balanced by rating, and names make teams that entrants
            choose.
          type: [integer, array, "null"]
        balanceTeams: {type: boolean, description: Overrides what the form of `teams` implies.}
        repeat: {type: string, description: "`daily`, `weekly` or empty."}
        timeZone: {type: string, description: An IANA name. The organiser's by default.}
        public: {type: boolean}
        seats: {type: integer, description: "The most entrants. Up to 100 live and 1,000 any-time, which are the defaults."}
        timeLimitS: {type: integer, description: "30 to 1,800. 300 by default."}
        finishWindowS: {type: integer, description: For a live cup.}
        hostStarts: {type: boolean, description: For a live cup.}
        rated: {type: boolean, description: For a live cup.}
    RoundChoice:
      type: object
      properties:
        game: {type: string}
        difficulty: {type: string}
    DuelChoices:
      type: object
      required: [playerId]
      properties:
        playerId: {$ref: "shared.schema.yaml#/$defs/PlayerId"}
        game: {type: string, description: "`exit` by default."}
        difficulty: {type: string}
        timeLimitS: {type: integer}
    OneCup:
      type: object
      required: [cup]
      properties:
        cup: {$ref: "shared.schema.yaml#/$defs/Cup"}
    CupInvitation:
      type: object
      allOf: [{$ref: "#/components/schemas/OneCup"}]
      required: [inviteUrl]
      properties:
        inviteUrl: {type: string, format: uri}
    CupEntry:
      type: object
      allOf: [{$ref: "#/components/schemas/OneCup"}]
      required: [you]
      properties:
        you: {$ref: "#/components/schemas/CupPart"}
    CupPage:
      type: object
      allOf: [{$ref: "shared.schema.yaml#/$defs/CupView"}]
      required: [you, now, inviteUrl]
      properties:
        you: {anyOf: [{$ref: "#/components/schemas/CupPart"}, {type: "null"}], description: Null for a stranger.}
        now: {$ref: "shared.schema.yaml#/$defs/Instant"}
        inviteUrl: {type: string, format: uri}
    CupPart:
      description: The caller's own part in a cup.
      type: object
      required: [organiser, entered, standing, attempts]
      properties:
        organiser: {type: boolean}
        entered: {type: boolean}
        standing: {anyOf: [{$ref: "shared.schema.yaml#/$defs/CupStanding"}, {type: "null"}]}
        attempts:
          description: One for each round of an any-time cup, null until it is begun.
          type: array
          items: {anyOf: [{$ref: "#/components/schemas/CupAttempt"}, {type: "null"}]}
    CupAttempt:
      type: object
      required: [roomCode, raceId, finished]
      properties:
        roomCode: {type: string}
        raceId: {$ref: "shared.schema.yaml#/$defs/RaceId"}
        finished: {type: boolean}
    PublicCups:
      type: object
      required: [cups, nextCursor]
      properties:
        cups: {type: array, items: {$ref: "shared.schema.yaml#/$defs/Cup"}}
        nextCursor: {$ref: "shared.schema.yaml#/$defs/Cursor"}
    PlayerCups:
      type: object
      required: [cups, nextCursor]
      properties:
        cups:
          description: Those that are not over, soonest first, and then the rest, latest first.
          type: array
          items: {$ref: "#/components/schemas/PlayerCup"}
        nextCursor: {$ref: "shared.schema.yaml#/$defs/Cursor"}
    PlayerCup:
      type: object
      allOf: [{$ref: "shared.schema.yaml#/$defs/Cup"}]
      required: [entered, place, points, roundsLeft]
      properties:
        entered: {type: boolean}
        place: {type: [integer, "null"], description: Once the cup has finished.}
        points: {type: [integer, "null"], description: Once the cup has finished.}
        roundsLeft: {type: integer, description: "Of an any-time cup, those that the player has yet to finish."}
    Season:
      description: Up to 52 cups of a series.
      type: object
      required: [series, cups, standings, size, nextCursor]
      properties:
        series: {$ref: "#/components/schemas/SeasonSeries"}
        cups: {type: array, items: {$ref: "#/components/schemas/SeasonCup"}, description: Latest first.}
        standings: {type: array, items: {$ref: "#/components/schemas/SeasonStanding"}, description: The finished cups added up.}
        size: {type: integer}
        nextCursor: {$ref: "shared.schema.yaml#/$defs/Cursor"}
    SeasonSeries:
      type: object
      required: [id, title, repeat, timeZone, currentId, season, seasonCount]
      properties:
        id: {type: string}
        title: {type: string}
        repeat: {enum: [daily, weekly, null], description: Null once it has stopped.}
        timeZone: {type: [string, "null"]}
        currentId: {type: string}
        season: {type: integer}
        seasonCount: {type: integer}
    SeasonCup:
      type: object
      required: [id, number, state, startsAt, entrantCount, winners]
      properties:
        id: {type: string}
        number: {type: integer}
        state: {$ref: "shared.schema.yaml#/$defs/CupState"}
        startsAt: {anyOf: [{$ref: "shared.schema.yaml#/$defs/Instant"}, {type: "null"}]}
        entrantCount: {type: integer}
        winners: {type: array, items: {$ref: "shared.schema.yaml#/$defs/Player"}}
    SeasonStanding:
      type: object
      allOf: [{$ref: "shared.schema.yaml#/$defs/CupScore"}]
      required: [cupCount, cupsWon]
      properties:
        cupCount: {type: integer, description: How many they raced in.}
        cupsWon: {type: integer}
    ClosedUntil:
      description: >-
        Someone else's daily attempt is closed until that day's last attempt has ended. Until then its cards are
        withheld, and its review, ghost and practice are `forbidden`. An attempt at a cup's round is closed likewise, until
        the viewer has finished that round or the cup is over. Null for a race that is open.
      anyOf: [{$ref: "shared.schema.yaml#/$defs/Instant"}, {type: "null"}]
    Replay:
      description: A finished race. `opening` and `runs` are null while it is closed, and once its moves have expired.
      type: object
      allOf: [{$ref: "shared.schema.yaml#/$defs/Result"}]
      required: [startsAt, endedAt, durationMs, closedUntil, opening, runs]
      properties:
        startsAt: {$ref: "shared.schema.yaml#/$defs/Instant"}
        endedAt: {$ref: "shared.schema.yaml#/$defs/Instant"}
        durationMs:
          description: How long a replay runs from `startsAt`. It passes `endedAt` if a `skip` played bots out early.
          type: integer
        closedUntil: {$ref: "#/components/schemas/ClosedUntil"}
        cup: {$ref: "shared.schema.yaml#/$defs/RaceCup", description: Given only to the race's own racers.}
        opening: {anyOf: [{$ref: "shared.schema.yaml#/$defs/Position"}, {type: "null"}]}
        runs:
          type: [array, "null"]
          items:
            type: object
            required: [playerId, moves]
            properties:
              playerId: {$ref: "shared.schema.yaml#/$defs/PlayerId"}
              moves: {type: array, items: {$ref: "#/components/schemas/Move"}}
    Move:
      description: An accepted action.
      type: object
      allOf: [{$ref: "shared.schema.yaml#/$defs/Action"}, {$ref: "shared.schema.yaml#/$defs/Aid"}]
      required: [seq, atMs, left]
      properties:
        seq: {type: integer, minimum: 1}
        atMs: {type: integer, description: From the start of the race.}
        left: {type: integer, description: How many cards it left.}
    ReviewedRun:
      type: object
      required: [playerId, accuracy, mistakes]
      properties:
        playerId: {$ref: "shared.schema.yaml#/$defs/PlayerId"}
        accuracy:
          description: >-
            The share of plays from winnable positions that were not mistakes, or null with no such play. A play whose
            outcome the solver cannot decide is not counted.
          type: [number, "null"]
          minimum: 0
          maximum: 1
        mistakes: {type: array, items: {$ref: "#/components/schemas/Mistake"}}
        continuation:
          description: >-
            How the deal could have been cleared from the run's last position that was proved winnable. Null if the
            run was cleared, or had no such position.
          type: [object, "null"]
          required: [seq, line]
          properties:
            seq: {type: integer, description: How many of the run's moves come first.}
            line: {type: array, items: {$ref: "shared.schema.yaml#/$defs/Play"}}
    Mistake:
      description: A play that made a winnable position lost.
      type: object
      required: [seq, play, better, costMs, recoveredSeq]
      properties:
        seq: {type: integer}
        play: {$ref: "shared.schema.yaml#/$defs/Play"}
        better:
          $ref: "shared.schema.yaml#/$defs/Play"
          description: One that would not have, sharing a card with it if any does.
        costMs:
          type: integer
          description: Until the racer could play on from a winnable position, or their run ended.
        recoveredSeq: {type: [integer, "null"], description: The move that returned to a winnable position.}
    Challenge:
      description: A run that others are invited to beat, and a page of their attempts.
      type: object
      required: [challenge, attempts, size, nextCursor]
      properties:
        challenge:
          type: object
          required: [raceId, game, difficulty, dealWinnable, endedAt, standing, url, closedUntil]
          properties:
            raceId: {$ref: "shared.schema.yaml#/$defs/RaceId"}
            game: {$ref: "shared.schema.yaml#/$defs/GameId"}
            mode: {$ref: "shared.schema.yaml#/$defs/Mode"}
            difficulty: {$ref: "shared.schema.yaml#/$defs/DealDifficulty"}
            dealWinnable: {$ref: "shared.schema.yaml#/$defs/DealWinnable"}
            endedAt: {$ref: "shared.schema.yaml#/$defs/Instant"}
            standing: {$ref: "shared.schema.yaml#/$defs/Standing"}
            aided: {type: boolean, description: The run took a hint or a rescue.}
            tooFast: {type: boolean, description: The run was cleared too fast to be ranked.}
            url: {type: string, format: uri, description: The challenge's page.}
            closedUntil: {$ref: "#/components/schemas/ClosedUntil"}
        attempts:
          description: The best of everyone who has raced the ghost, leaving out clears that were too fast.
          type: array
          items:
            type: object
            allOf: [{$ref: "shared.schema.yaml#/$defs/Row"}]
            required: [state, bestLeft, timeMs]
            properties:
              state: {$ref: "shared.schema.yaml#/$defs/RunState"}
              bestLeft: {$ref: "shared.schema.yaml#/$defs/BestLeft"}
              timeMs: {$ref: "shared.schema.yaml#/$defs/ClearTime"}
              aided: {type: boolean, description: The attempt took a hint or a rescue.}
        size: {type: integer, description: How many attempts there are in all.}
        nextCursor: {$ref: "shared.schema.yaml#/$defs/Cursor"}
      examples: [*challenge]
