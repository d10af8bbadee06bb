FROM golang:1.26-bookworm AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 go build -trimpath -o /nacre ./cmd/nacre

# The base has pg_dump and pg_restore, for nacre backup, of the same version as the database in docker-compose.yml.
FROM postgres:17-bookworm
RUN useradd --system --uid 10001 --create-home nacre
COPY --from=build /nacre /usr/local/bin/nacre
USER nacre
WORKDIR /home/nacre
ENV NACRE_LISTEN=0.0.0.0:8080
EXPOSE 8080
STOPSIGNAL SIGTERM
ENTRYPOINT ["nacre"]
CMD ["serve"]
