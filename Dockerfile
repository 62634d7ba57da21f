# Any image with Go and CA certificates will do.
ARG BUILDER=golang:1.26

FROM ${BUILDER} AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
# The final image has no time zone files, so timetzdata puts them in the binary.
RUN CGO_ENABLED=0 go build -trimpath -tags timetzdata -ldflags='-s -w' -o /out/impatience ./cmd/impatience \
    && mkdir /out/data

FROM scratch
# Certificates are for a rediss:// store.
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /out/impatience /usr/local/bin/impatience
COPY --from=build --chown=65532:65532 /out/data /data
COPY LICENSE /
# A numeric user lets Kubernetes verify runAsNonRoot.
USER 65532:65532
ENV PATH=/usr/local/bin \
    IMPATIENCE_ADDR=0.0.0.0:8080 \
    IMPATIENCE_DATA=/data
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=10s CMD ["impatience", "health"]
ENTRYPOINT ["impatience"]
