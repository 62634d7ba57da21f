# One node on a persistent Redis: docker compose up, then open http://localhost:8080.
name: impatience

services:
  impatience:
    build: .
    ports:
      - "${PORT:-8080}:8080"
    environment:
      REDIS_URL: redis://redis:6379
    networks: [default, store]
    depends_on:
      redis:
        condition: service_healthy
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    stop_grace_period: 30s
    restart: unless-stopped

  # Redis holds the only copy of every player and result, so it logs each write and evicts nothing.
  # It has no password, and so no published port: only the store network reaches it.
  redis:
    image: redis:8-alpine
    command: redis-server --appendonly yes --appendfsync everysec --maxmemory-policy noeviction
    volumes:
      - redis:/data
    networks: [store]
    healthcheck:
      # Redis answers with an error until it has loaded its data.
      test: redis-cli ping | grep -q PONG
      interval: 2s
      timeout: 2s
      retries: 5
      start_period: 2m
    restart: unless-stopped

networks:
  store:
    internal: true

volumes:
  redis:
