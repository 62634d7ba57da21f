PKGS        ?= ./...
GOTESTFLAGS ?=
SCENARIOS   ?= floor a

GOLANGCI_VERSION := v2.12.2
GOLANGCI         := .tools/golangci-lint-$(GOLANGCI_VERSION)/golangci-lint
MODULE           := github.com/impatience-race/impatience
# These only compute, which the race detector would make ten times slower, or are not ours to check.
NO_RACE          := $(MODULE)/engine/... $(MODULE)/internal/games/... $(MODULE)/match/internal/bot $(MODULE)/examples/... \
	$(MODULE)/match/internal/calibration $(MODULE)/internal/fairplay/evidence \
	github.com/evanw/esbuild/... github.com/andybalholm/... github.com/santhosh-tekuri/... go.etcd.io/bbolt/... compress/... regexp/...
NODE_MODULES     := node_modules/.installed
NODE_TEST        := node --test --test-reporter=spec
E2E_BINARY       := $(CURDIR)/.tools/e2e/impatience
BROWSER_TEST     := BINARY="$(E2E_BINARY)" PATH="$$PATH:/usr/sbin:$(CURDIR)/.tools/nginx/usr/sbin:$(CURDIR)/.tools/caddy/usr/bin" CHROMIUM="$$(scripts/find-browser.sh chromium)" \
	FIREFOX="$$(scripts/find-browser.sh firefox)" $(NODE_TEST) --test-concurrency=3

# Only the race detector needs cgo. With one setting, the other targets share what they compile.
export CGO_ENABLED := 0
# The linter's cache holds absolute paths, so one shared with another checkout reports findings in that one.
export GOLANGCI_LINT_CACHE ?= $(CURDIR)/.tools/lint-cache

.DEFAULT_GOAL := help
.PHONY: help build dist setup test test-short test-go test-client test-browser test-chromium e2e-binary bench bench-client lint lint-go lint-client fmt clean

# Package managers hold a lock, and the suites time real races.
.NOTPARALLEL:

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-13s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

build: need-go ## Build ./impatience, one static binary
	go build -trimpath -o impatience ./cmd/impatience

dist: need-go ## Pack release archives into dist/; narrow with TARGETS=linux/amd64, name with VERSION=v1.2.3
	scripts/dist.sh $(TARGETS)

setup: ## Install what the tests need, or say what is missing
	@scripts/setup.sh go cc redis pebble openssl node chromium firefox webkit nginx caddy

test: setup test-go test-client test-browser ## Set up, then run every test

test-short: need-go test-client ## Run the quick Go tests, without the race detector, and the client's unit tests
	go test -short -parallel 8 $(GOTESTFLAGS) $(PKGS)

# Tests mostly wait on sockets and timers, so more run at once than there are cores.
# The solver has one concurrent test, which needs the race detector after all.
test-go: e2e-binary need-cc need-redis need-pebble ## Run the Go tests with the race detector; narrow with PKGS=./engine/...
	CGO_ENABLED=1 go test -race $(NO_RACE:%=-gcflags=%=-race=false) -p 3 -parallel 8 $(GOTESTFLAGS) $(PKGS)
	CGO_ENABLED=1 go test -race $(GOTESTFLAGS) -run EveryCaller ./engine/solver

test-client: need-node $(NODE_MODULES) ## Run the client's unit tests
	$(NODE_TEST) static/test/*.test.js

test-browser: e2e-binary need-redis need-openssl need-node need-chromium need-firefox need-webkit need-nginx need-caddy $(NODE_MODULES) ## Run the browser tests
	$(BROWSER_TEST) e2e/*.test.js e2e/engines/*.test.js

test-chromium: e2e-binary need-redis need-openssl need-node need-chromium need-nginx need-caddy $(NODE_MODULES) ## Run the browser tests that need no Firefox or WebKit
	$(BROWSER_TEST) e2e/*.test.js

bench: need-go need-redis ## Measure a pinned server on loopback; choose with SCENARIOS="b f" or all
	scripts/bench.sh $(SCENARIOS)

bench-client: need-go need-node need-chromium $(NODE_MODULES) ## Time a cold link and Play now over a slow connection
	CHROMIUM="$$(scripts/find-browser.sh chromium)" node e2e/cold-link.bench.js
	CHROMIUM="$$(scripts/find-browser.sh chromium)" node e2e/play-now.bench.js

lint: lint-go lint-client ## Run every linter and the type check

lint-go: $(GOLANGCI) ## Run golangci-lint; narrow with PKGS=./engine/...
	$(GOLANGCI) run $(PKGS)

lint-client: need-node $(NODE_MODULES) ## Run Biome and the type check
	node_modules/.bin/biome check --error-on-warnings
	node_modules/.bin/tsc

fmt: $(GOLANGCI) need-node $(NODE_MODULES) ## Format Go, JavaScript, CSS and JSON
	$(GOLANGCI) fmt $(PKGS)
	node_modules/.bin/biome check --write --linter-enabled=false

clean: ## Remove the binary, the archives and the installed tools
	rm -rf impatience dist .tools node_modules

# Go tests that build the program reuse what this compiles, instead of each compiling it at once.
e2e-binary: need-go
	go build -buildvcs=false -o "$(E2E_BINARY)" ./cmd/impatience

need-%:
	@scripts/setup.sh $*

$(NODE_MODULES): package-lock.json | need-node
	npm ci --no-audit --no-fund
	@touch $@

# Installing by version keeps the linter's dependencies out of go.mod. The linter
# refuses code newer than the Go that built it, so it uses this module's toolchain.
$(GOLANGCI): | need-go
	GOBIN="$(CURDIR)/$(@D)" GOTOOLCHAIN="$$(go env GOVERSION | sed 's/[ -].*//')" \
		go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_VERSION)
