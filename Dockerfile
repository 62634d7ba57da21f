# Any image with Go and CA certificates will do.
ARG BUILDER=golang:1.26

FROM ${BUILDER} AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
# The context has no Git history to name the release from.
ARG VERSION
RUN CGO_ENABLED=0 go build -trimpath -ldflags="-s -w -X main.release=${VERSION}" -o /out/impatience ./cmd/impatience \
    && sh scripts/notices.sh >/out/THIRD-PARTY-NOTICES.txt \
    && mkdir /out/data /out/backups

FROM scratch
# The roots are for reaching the certificate authority, and a rediss:// store.
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /out/impatience /usr/local/bin/impatience
COPY --from=build --chown=65532:65532 /out/data /data
COPY --from=build --chown=65532:65532 /out/backups /backups
COPY --from=build /src/LICENSE /out/THIRD-PARTY-NOTICES.txt /
# A numeric user lets Kubernetes verify runAsNonRoot.
USER 65532:65532
ENV PATH=/usr/local/bin \
    PORT=8080 \
    IMPATIENCE_DATA=/data
VOLUME /data
# With IMPATIENCE_DOMAIN, it listens on 80 and 443 instead of PORT.
EXPOSE 8080 80 443
HEALTHCHECK --interval=10s --timeout=5s --start-period=1m CMD ["impatience", "health"]
ENTRYPOINT ["impatience"]
