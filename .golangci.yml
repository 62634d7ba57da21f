version: "2"

run:
  allow-parallel-runners: true

linters:
  default: standard
  enable:
    - bidichk
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errname
    - errorlint
    - exptostd
    - fatcontext
    - gocheckcompilerdirectives
    - gocognit
    - gocritic
    - intrange
    - makezero
    - mirror
    - misspell # With no locale, it accepts British and American spelling.
    - modernize
    - nilnesserr
    - nolintlint
    - nosprintfhostport
    - reassign
    - revive
    - sloglint
    - thelper
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - wastedassign
  settings:
    depguard: # The order of the module's own imports is held by internal/systest/repo.
      rules:
        storage:
          files: ["!$test", "!**/internal/store/*/**", "!**/internal/testkit/redistest/**", "!**/internal/loadgen/**"]
          deny:
            - { pkg: github.com/redis/go-redis, desc: only its adapter knows Redis }
            - { pkg: go.etcd.io/bbolt, desc: only its adapter knows bbolt }
        transport:
          files:
            - "**/{internal,lobby,match}/**"
            - "!$test"
            - "!**/internal/{server,protocol/apidoc/conform,loadgen,testkit/apiclient,testkit/certtest}/**"
          deny:
            - { pkg: net/http, desc: only the server and its clients know HTTP }
            - { pkg: github.com/coder/websocket, desc: only the server and its clients know WebSockets }
    gocognit:
      min-complexity: 25
    gocritic:
      enabled-tags: [diagnostic]
      disabled-checks:
        - sloppyReassign # Its fix shadows err.
    govet:
      enable-all: true
      disable: [fieldalignment, shadow]
    nolintlint:
      require-explanation: true
      require-specific: true
    revive:
      enable-default-rules: true
      rules:
        - name: context-as-argument
          arguments: [{ allowTypesBefore: "*testing.T,*testing.B,testing.TB" }]
        - name: early-return
        - name: use-any
        - name: waitgroup-by-value
    thelper:
      test: { begin: false } # A conformance case takes a *testing.T and is no helper.
      tb: { name: false }
  exclusions:
    generated: strict
    presets: [std-error-handling]
    rules:
      - path: _test\.go
        linters: [gocognit, unparam]

formatters:
  enable: [gofumpt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/impatience-race/impatience]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
