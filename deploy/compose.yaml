# A site on your own domain, with HTTPS and daily backups. In this folder, copy
# impatience.env to .env and fill it in, then run: docker compose up -d
name: impatience-site

services:
  impatience:
    build: ..
    ports:
      - "80:80"
      - "443:443"
    env_file:
      - path: .env
        required: false
    environment:
      IMPATIENCE_DOMAIN: ${IMPATIENCE_DOMAIN:?copy impatience.env to .env and set it there}
      IMPATIENCE_BACKUP_DIR: /backups
    volumes:
      - data:/data
      - backups:/backups
    # Lets a user with no privileges listen on 80 and 443, in this container only.
    sysctls:
      net.ipv4.ip_unprivileged_port_start: 80
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    stop_grace_period: 30s
    restart: unless-stopped

volumes:
  data:
  backups:
