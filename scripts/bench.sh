#!/usr/bin/env bash
# Measures a fresh server on loopback under each named scenario. docs/operators/performance.md has the method.
set -euo pipefail

usage() {
  cat <<'END'
Usage: scripts/bench.sh SCENARIO... [-- FLAGS FOR impatience load]

  floor  the bare server under a's load
  a      2,000 racers in rooms of 8, two moves a second each, in one long race
  tls    a, with the server's own TLS
  nginx  a, through nginx with TLS, on the server's cores
  races  a, in races of 60 moves, back to back
  b      15,000 racers, a move every 2 s
  c      1,500 racers at b's pace, then b: ten times the rooms
  d      a, beside a room of 100 with 2,000 watchers and a leaderboard with 5,000
  e      250 rooms starting at once
  f      10,000 clients cut and reconnecting
  g      the embedded store, with 2,000 racers moving every 2 s
  all    each of those

Environment:
  SERVER_CPUS=0 OTHER_CPUS=1  where the server runs, and Redis with the generator
  PORT_BASE=23000             the first of four ports to use
  BINARY=FILE                 measure this build, not a new one
  SERVE_FLAGS=FLAGS           more flags for the server
  PROFILE=DIR                 save the server's CPU and heap profiles there
  PROFILE_S=10                how long the CPU profile is; less than --duration
END
}

scenarios=()
while (($#)) && [[ $1 != -- ]]; do
  case $1 in
    all) scenarios+=(floor a tls nginx races c d e f g) ;;
    floor | tls | nginx | races | [a-g]) scenarios+=("$1") ;;
    -h | --help) usage && exit ;;
    *) echo "bench: there is no scenario \"$1\"; see --help" >&2 && exit 2 ;;
  esac
  shift
done
((${#scenarios[@]})) || { usage >&2 && exit 2; }
overrides=("${@:2}")

PATH=$PATH:/usr/sbin:$(dirname "$0")/../.tools/nginx/usr/sbin
tools=(taskset setsid redis-server ${PROFILE:+curl})
[[ ${scenarios[*]} != *tls* ]] || tools+=(openssl)
[[ ${scenarios[*]} != *nginx* ]] || tools+=(openssl nginx)
for tool in "${tools[@]}"; do
  command -v "$tool" >/dev/null || { echo "bench: $tool is not installed" >&2 && exit 1; }
done

server_cpus=${SERVER_CPUS:-0} other_cpus=${OTHER_CPUS:-1} port=${PORT_BASE:-23000}
site=127.0.0.1:$port private=127.0.0.1:$((port + 1)) redis_port=$((port + 2)) proxy=127.0.0.1:$((port + 3))
read -ra serve_flags <<<"${SERVE_FLAGS:-}"
scratch=$(mktemp -d)
pids=()

# Nothing of a run is kept, so there is no shutdown worth waiting for.
stop() {
  for pid in "${pids[@]}"; do
    kill -KILL "$pid" || true
    wait "$pid" || true
  done 2>/dev/null
  pids=()
  rm -rf "$scratch/run"
}
trap 'stop; rm -rf "$scratch"' EXIT

# launch NAME CPUS GREETING COMMAND... returns once the command has printed its greeting,
# so that whatever answers on its port is known to be it.
launch() {
  local name=$1 log=$scratch/run/$1.log cpus=$2 greeting=$3
  # Its own session keeps Ctrl-C from it, so that an interrupted run can still be measured.
  setsid taskset -c "$cpus" "${@:4}" >"$log" 2>&1 &
  pids+=($!)
  for _ in {1..150}; do
    grep -qs "$greeting" "$log" && return
    kill -0 $! 2>/dev/null || break
    sleep 0.1
  done
  echo "bench: $name did not start:" >&2
  cat "$log" >&2
  exit 1
}

# follow NAME passes on the generator's progress, and profiles the server once measuring begins.
follow() {
  local line wanted=${PROFILE:-}
  trap '' INT TERM # an interrupted generator still has things to say
  while IFS= read -r line; do
    echo "$line" >&2
    if [[ $wanted && $line == *measuring* && $1 != floor ]]; then
      wanted=
      mkdir -p "$PROFILE"
      cp "$binary" "$PROFILE/impatience"
      curl -fsS --noproxy '*' --max-time $((${PROFILE_S:-10} + 30)) \
        -o "$PROFILE/$1.cpu" "http://$private/debug/pprof/profile?seconds=${PROFILE_S:-10}" \
        -o "$PROFILE/$1.heap" "http://$private/debug/pprof/heap" &
    fi
  done
  wait
}

# certify makes a certificate for this run, which the generator trusts.
certify() {
  cert=$scratch/run/cert.pem key=$scratch/run/key.pem
  openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=bench \
    -addext subjectAltName=IP:127.0.0.1 -out "$cert" -keyout "$key" 2>/dev/null
  export SSL_CERT_FILE=$cert
}

# launch_nginx runs it as one process, with no access log and the cipher that the server would choose.
launch_nginx() {
  cat >"$scratch/run/nginx.conf" <<END
daemon off; master_process off; pid nginx.pid; error_log stderr notice;
events { worker_connections $(ulimit -n); }
http {
  access_log off;
  client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
  server {
    listen $proxy ssl;
    ssl_certificate $cert; ssl_certificate_key $key;
    ssl_protocols TLSv1.3; ssl_conf_command Ciphersuites TLS_AES_128_GCM_SHA256;
    location / {
      proxy_pass http://$site;
      proxy_http_version 1.1;
      proxy_set_header Upgrade \$http_upgrade;
      proxy_set_header Connection upgrade;
      proxy_set_header Host \$http_host;
    }
  }
}
END
  launch nginx "$server_cpus" getrlimit nginx -e stderr -p "$scratch/run" -c nginx.conf
}

# measure NAME STORE FLAGS... runs the generator against new processes. STORE is redis, embedded or none.
measure() {
  local name=$1 store=$2 flags=("${@:3}") redis=redis://127.0.0.1:$redis_port url=http://$site
  local serve=("$binary" serve --addr "$site" --metrics-addr "$private" --address-limit 0 --log-level warn)
  echo "== $name: impatience load ${flags[*]} ${overrides[*]}" >&2
  mkdir "$scratch/run"
  case $store in
    none) serve=("$binary" load floor --addr "$site") ;;
    embedded) serve+=(--data "$scratch/run/data") ;;
    redis)
      launch redis "$other_cpus" "Ready to accept" redis-server --bind 127.0.0.1 --port "$redis_port" \
        --dir "$scratch/run" --save '' --appendonly yes --appendfsync everysec --auto-aof-rewrite-percentage 0
      serve+=(--redis "$redis") flags+=(--redis "$redis")
      ;;
  esac
  [[ $store == none ]] || serve+=("${serve_flags[@]}") flags+=(--metrics "http://$private/metrics")
  case $name in
    tls)
      certify
      url=https://$site serve+=(--tls-cert "$cert" --tls-key "$key")
      ;;
    nginx)
      certify
      launch_nginx
      url=https://$proxy flags+=(--proxy-pid "${pids[-1]}")
      ;;
  esac
  launch server "$server_cpus" "running at" "${serve[@]}"
  { taskset -c "$other_cpus" "$binary" load "$url" "${flags[@]}" "${overrides[@]}" 2>&1 >&3 | follow "$name"; } 3>&1 || status=1
  grep -m 10 -E 'level=(WARN|ERROR)|^panic|^fatal' "$scratch/run/server.log" >&2 || true
  stop
}

binary=${BINARY:-$scratch/impatience}
[[ ${BINARY:-} ]] || CGO_ENABLED=0 go build -C "$(dirname "$0")/.." -o "$binary" ./cmd/impatience
# The caller's own settings could point the server at a real store.
unset REDIS_URL PORT "${!IMPATIENCE_@}"
trap 'exit 130' INT TERM HUP

status=0
brisk=(--racers 2000 --interval 500ms --race-moves 2000)
human=(--interval 2s --race-moves 2000 --ramp 10s)
for scenario in "${scenarios[@]}"; do
  case $scenario in
    floor) measure floor none "${brisk[@]}" ;;
    a | tls | nginx) measure "$scenario" redis "${brisk[@]}" ;;
    races) measure races redis --racers 2000 --interval 500ms --race-moves 60 --warmup 10s --duration 35s ;;
    b) measure b redis --racers 15000 "${human[@]}" ;;
    c)
      measure c redis --racers 1500 "${human[@]}"
      measure b redis --racers 15000 "${human[@]}"
      ;;
    d) measure d redis "${brisk[@]}" --big-room 100 --watchers 2000 --rated --board-watchers 5000 ;;
    e) measure e redis --racers 2000 --interval 2s --ramp 0s --warmup 0s --duration 5s --race-moves 2000 ;;
    f) measure f redis --racers 10000 "${human[@]}" --cut ;;
    g) measure g embedded --racers 2000 --interval 2s --race-moves 60 ;;
  esac
done
exit "$status"
