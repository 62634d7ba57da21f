# The HTTP routes.
openapi:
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
      A request's body is limited to 16 KiB.
    license: {name: MIT, identifier: MIT}
  servers: [url: /]
  security: [{}, bearer: [], cookie: []]
  paths:
    /api/v1/players:
      post:
        operationId: createPlayer
        tags: [Players]
        summary: Make a guest
        requestBody:
          content:
            application/json:
              schema: {$ref: Profile}
              example: {name: Ada, timeZone: Europe/London}
        responses:
          "201":
            description: The player and their token.
            content:
              application/json:
                schema: {$ref: Session}
                example: *session
          default: &failure {$ref: "#/components/responses/Failure"}

    /api/v1/players/{id}:
      get:
        operationId: getPlayer
        tags: [Players]
        summary: Read a player's statistics
        parameters:
          - $ref: "#/components/parameters/playerId"
        responses:
          "200":
            description: The player.
            content:
              application/json:
                schema: {$ref: Career}
                example: *career
          default: *failure

    /api/v1/players/{id}/races:
      get:
        operationId: listPlayerRaces
        tags: [Players]
        summary: List a player's races
        parameters:
          - $ref: "#/components/parameters/playerId"
          - $ref: "#/components/parameters/limit"
          - $ref: "#/components/parameters/cursor"
        responses:
          "200":
            description: A page, newest first.
            content:
              application/json:
                schema: {type: object, required: all, properties: {races: {type: array, items: {$ref: PastRace}},
                  nextCursor: {$ref: Cursor}}}
                example: {races: [*pastRace], nextCursor: null}
          default: *failure

    /api/v1/sessions:
      post:
        operationId: createSession
        tags: [Players]
        summary: Sign in on another device
        requestBody:
          required: true
          content:
            application/json:
              schema: {$ref: Recovery}
              example: *recovery
        responses:
          "201":
            description: The same player, with another token.
            content:
              application/json:
                schema: {$ref: Session}
                example: *session
          default: *failure

    /api/v1/me:
      get:
        operationId: getMe
        tags: [Players]
        summary: Ask who the caller is
        responses:
          "200":
            description: A player or a stranger.
            content:
              application/json:
                schema: {$ref: Me}
                example: {player: *player, timeZone: Europe/London, unfinished: []}
          default: *failure
      patch:
        operationId: editMe
        tags: [Players]
        summary: Change the caller's name or time zone
        security: &signedIn [bearer: [], cookie: []]
        requestBody:
          required: true
          content:
            application/json:
              schema: {$ref: Profile}
              example: {name: Ada}
        responses:
          "200":
            description: The player.
            content:
              application/json:
                schema: {type: object, required: all, properties: {player: {$ref: Player}}}
                example: {player: *player}
          default: *failure
      delete:
        operationId: deleteMe
        tags: [Players]
        summary: Delete the caller
        description: >-
          Past races show them as "Deleted player".
        security: *signedIn
        responses:
          "204":
            description: Deleted.
          default: *failure

    /api/v1/me/data:
      get:
        operationId: getMyData
        tags: [Players]
        summary: Download everything kept about the caller
        security: *signedIn
        responses:
          "200":
            description: A JSON attachment.
            content:
              application/json:
                schema: {$ref: PersonalData}
                example: {<<: *career, timeZone: UTC, createdAt: 1798189000000, banned: false, races: [*pastRace],
                  rivalIds: []}
          default: *failure

    /api/v1/me/recovery-code:
      post:
        operationId: createRecoveryCode
        tags: [Players]
        summary: Make a code for signing in elsewhere
        description: >-
          It is shown once, and replaces any earlier code.
        security: *signedIn
        responses:
          "201":
            description: The code.
            content:
              application/json:
                schema: {$ref: Recovery}
                example: *recovery
          default: *failure

    /api/v1/games:
      get:
        operationId: listGames
        tags: [Games]
        summary: List the games
        responses:
          "200":
            description: Every game.
            content:
              application/json:
                schema: {type: object, required: all, properties: {games: {type: array, items: {$ref: Game}}}}
                example: {games: [*game]}
          default: *failure

    /api/v1/games/{game}:
      get:
        operationId: getGame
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
                  required: all
                  properties:
                    game: {type: object, allOf: [$ref: Game], required: all, properties: {mechanics: {$ref: Mechanics}}}
                example: {game: {<<: *game, mechanics: *mechanics}}
          default: *failure

    /api/v1/rooms:
      post:
        operationId: createRoom
        tags: [Rooms]
        summary: Open a room
        description: >-
          `game` or `dealCode` is required. The caller is the host.
        security: *signedIn
        requestBody:
          required: true
          content:
            application/json:
              schema: {$ref: Settings}
              example: {game: pyramid, public: true}
        responses:
          "201":
            description: The room.
            content:
              application/json:
                schema: {$ref: Invitation}
                example: *invitation
          default: *failure
      get:
        operationId: listRooms
        tags: [Rooms]
        summary: List the public rooms that have someone in them
        parameters:
          - name: game
            in: query
            description: Only this game.
            schema: {$ref: GameId}
          - name: difficulty
            in: query
            description: Only this difficulty.
            schema: {$ref: Difficulty}
          - name: phase
            in: query
            description: Only this phase.
            schema: {$ref: Phase}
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
                schema: {$ref: Directory}
                example: *directory
          default: *failure

    /api/v1/rooms/{code}:
      get:
        operationId: getRoom
        tags: [Rooms]
        summary: Read a room
        parameters:
          - $ref: "#/components/parameters/code"
        responses:
          "200":
            description: The room.
            content:
              application/json:
                schema: {$ref: Invitation}
                example: *invitation
          default: *failure

    /api/v1/rooms/{code}/qr.svg:
      get:
        operationId: getRoomQR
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
                example: '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 37 37">…</svg>'
          default: *failure

    /api/v1/rooms/{code}/ws:
      get:
        operationId: openRoomSocket
        tags: [Sockets]
        summary: Connect to a room
        description: >-
          A WebSocket that takes a seat if one is free, and otherwise watches. A player's new socket takes over from
          their older one. A socket with no token, or a newcomer's to a locked room, is part of the audience, which
          hears what watchers hear and can send only `ping`.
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
        responses:
          "101":
            description: Frames are `RoomClientMessage` and `RoomServerMessage` in messages.schema.json.
          default: *failure

    /api/v1/quick-match:
      post:
        operationId: quickMatch
        tags: [Rooms]
        summary: Find or open a public room
        security: *signedIn
        requestBody:
          required: true
          content:
            application/json:
              schema: {type: object, required: all, properties: {game: {$ref: GameId}}}
              example: {game: pyramid}
        responses:
          "200":
            description: A room with a seat held, ready, for the caller to connect to.
            content:
              application/json:
                schema: {$ref: Invitation}
                example: *invitation
          default: *failure

    /api/v1/solo:
      post:
        operationId: playSolo
        tags: [Solo]
        summary: Play alone, race a ghost or practise
        description: >-
          The race starts as the player connects to the room, and `ready` after it starts another. An unfinished
          solo game of that game is returned instead, unless `fresh` or `dealCode` is given. `ghost` and `from`
          leave that game alone.
        security: *signedIn
        requestBody:
          required: true
          content:
            application/json:
              schema: {$ref: SoloRequest}
              example: {game: pyramid, difficulty: easy}
        responses:
          "200":
            description: A room for one.
            content:
              application/json:
                schema: {$ref: Invitation}
                example: *invitation
          default: *failure

    /api/v1/daily/{game}:
      get:
        operationId: getDaily
        tags: [Solo]
        summary: Read today's date and the caller's attempt
        parameters:
          - $ref: "#/components/parameters/game"
        responses:
          "200":
            description: The day.
            content:
              application/json:
                schema: {$ref: Daily}
                example: {day: "2026-12-25", now: 1798189300000, nextAt: 1798243200000, attempt: {roomCode: K7M2QX,
                  raceId: *raceId, standing: null}}
          default: *failure
      post:
        operationId: playDaily
        tags: [Solo]
        summary: Begin or return to today's one attempt
        description: >-
          A new attempt begins at once, with a countdown of 3 s.
        security: *signedIn
        parameters:
          - $ref: "#/components/parameters/game"
        responses:
          "200":
            description: A room for one.
            content:
              application/json:
                schema: {$ref: Invitation}
                example: *invitation
          default: *failure

    /api/v1/races/{id}:
      get:
        operationId: getRace
        tags: [Races]
        summary: Read a finished race and its moves
        description: >-
          It is 409 `wrong_phase` before the race is over.
        parameters:
          - $ref: "#/components/parameters/raceId"
        responses:
          "200":
            description: The race.
            content:
              application/json:
                schema: {$ref: Replay}
                example: {<<: *result, startsAt: 1798189200000, endedAt: 1798189261250, durationMs: 61250,
                  closedUntil: null, opening: *layout,
                  runs: [{playerId: *ada, moves: [{seq: 1, <<: *removal, atMs: 1400, left: 6}]}]}
          default: *failure

    /api/v1/races/{id}/review:
      get:
        operationId: getReview
        tags: [Races]
        summary: List each racer's mistakes
        description: >-
          It is 409 `wrong_phase` before the race is over, and 404 once its moves have expired.
        parameters:
          - $ref: "#/components/parameters/raceId"
        responses:
          "200":
            description: The review.
            content:
              application/json:
                schema: {type: object, required: all, properties: {runs: {type: array, items: {$ref: ReviewedRun}}}}
                example: {runs: [{playerId: *ada, accuracy: 0.96, mistakes: [{seq: 9, play: {action: draw},
                  better: *removal, costMs: 8200, recoveredSeq: 14}]}]}
          default: *failure

    /api/v1/races/{id}/challenges/{playerId}:
      get:
        operationId: getChallenge
        tags: [Races]
        summary: Read a run and the attempts to beat it
        description: >-
          It is 409 `wrong_phase` before the race is over.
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
                schema: {$ref: Challenge}
                example: *challenge
          default: *failure
      post:
        operationId: keepChallenge
        tags: [Races]
        summary: Keep a race's moves for good, so that its challenge always has a ghost
        security: *signedIn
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
                schema: {$ref: Challenge}
                example: *challenge
          default: *failure

    /api/v1/leaderboards/{game}/{board}:
      get:
        operationId: getLeaderboard
        tags: [Leaderboards]
        summary: Read a page of a board
        description: >-
          A board's `cursor` is the number of entries before the page, so a client can also count backwards.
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
            schema: {$ref: Difficulty, default: medium}
          - name: period
            in: query
            description: For `fastest` and `victories`.
            schema: {type: string, enum: [all, week], default: all}
          - name: day
            in: query
            description: For `daily`. The default is today.
            schema: {$ref: Day}
          - name: dealCode
            in: query
            description: Required for `deal`.
            schema: {type: string}
          - name: around
            in: query
            description: The page with this player in the middle, or the top if they are not on the board.
            schema: {$ref: PlayerId}
          - name: rivalsOf
            in: query
            description: Only this player and those they have raced, ranked among themselves.
            schema: {$ref: PlayerId}
          - name: pin
            in: query
            description: Gives this player's entry as `pinned`.
            schema: {$ref: PlayerId}
          - $ref: "#/components/parameters/limit"
          - $ref: "#/components/parameters/cursor"
        responses:
          "200":
            description: The page.
            content:
              application/json:
                schema: {$ref: Leaderboard}
                example: *leaderboard
          default: *failure

    /api/v1/live:
      get:
        operationId: openLiveSocket
        tags: [Sockets]
        summary: Follow the public rooms and the leaderboards
        description: >-
          A WebSocket, which needs no token.
        responses:
          "101":
            description: Frames are `LiveClientMessage` and `LiveServerMessage` in messages.schema.json.
          default: *failure

    /api/v1/admin/races/{id}/remove:
      post:
        operationId: removeResult
        tags: [Administration]
        summary: Remove one racer's result, or with no `playerId` everyone's
        security: [admin: []]
        parameters:
          - $ref: "#/components/parameters/raceId"
        requestBody:
          content:
            application/json:
              schema: {type: object, properties: {playerId: {$ref: PlayerId}}}
              example: {playerId: *ada}
        responses:
          "204":
            description: Removed.
          default: *failure

    /api/v1/admin/players/{id}/ban:
      post:
        operationId: banPlayer
        tags: [Administration]
        summary: Ban a player, or lift a ban
        security: [admin: []]
        parameters:
          - $ref: "#/components/parameters/playerId"
        requestBody:
          required: true
          content:
            application/json:
              schema: {type: object, required: all, properties: {banned: {type: boolean}}}
              example: {banned: true}
        responses:
          "204":
            description: Done.
          default: *failure

    /api/v1/admin/players/{id}/rename:
      post:
        operationId: renamePlayer
        tags: [Administration]
        summary: Rename a player
        security: [admin: []]
        parameters:
          - $ref: "#/components/parameters/playerId"
        requestBody:
          required: true
          content:
            application/json:
              schema: {type: object, required: all, properties: {name: {type: string}}}
              example: {name: Guest}
        responses:
          "204":
            description: Renamed.
          default: *failure

    /api/v1/openapi.json:
      get:
        operationId: getOpenAPI
        tags: [Service]
        summary: Read this description
        responses:
          "200":
            description: An OpenAPI 3.1 document.
            content:
              application/json:
                schema: {type: object, additionalProperties: true}
                example: {openapi: 3.1.0}
          default: *failure

    /api/v1/messages.schema.json:
      get:
        operationId: getMessageSchema
        tags: [Service]
        summary: Read the description of the sockets' messages
        responses:
          "200":
            description: A JSON Schema, draft 2020-12.
            content:
              application/json:
                schema: {type: object, additionalProperties: true}
                example: {title: Impatience socket messages}
          default: *failure

    /healthz:
      get:
        operationId: getHealth
        tags: [Service]
        summary: Ask whether the process is alive
        responses:
          "200":
            description: It is.
            content:
              application/json:
                schema: {$ref: Health}
                example: {status: ok}
          default: *failure

    /readyz:
      get:
        operationId: getReadiness
        tags: [Service]
        summary: Ask whether the node can serve
        description: >-
          It is 503 while the store is away or the node is shutting down.
        responses:
          "200":
            description: It can.
            content:
              application/json:
                schema: {$ref: Health}
                example: {status: ok}
          default: *failure

    /metrics:
      get:
        operationId: getMetrics
        tags: [Service]
        summary: Read the Prometheus metrics
        responses:
          "200":
            description: The text format.
            content:
              text/plain:
                schema: {type: string}
                example: go_goroutines 42
          default: *failure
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
        description: The server's `--admin-token`. Without that flag these routes are 404.
        type: http
        scheme: bearer
    parameters:
      playerId: {name: id, in: path, required: true, schema: {$ref: PlayerId}, example: *ada}
      racerId: {name: playerId, in: path, required: true, schema: {$ref: PlayerId}, example: *ada}
      raceId: {name: id, in: path, required: true, schema: {$ref: RaceId}, example: *raceId}
      game: {name: game, in: path, required: true, schema: {$ref: GameId}, example: pyramid}
      code:
        name: code
        in: path
        required: true
        description: A room's code, in any case, with spaces or dashes, O for 0 and I or L for 1.
        schema: {type: string}
        example: K7M2QX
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
            schema: {$ref: Failure}
            example: {error: {code: not_found, message: There is no such route.}}
    schemas: {}
