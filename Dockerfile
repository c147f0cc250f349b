ARG BUILD_IMAGE=rust:1.95-slim-bookworm
ARG RUN_IMAGE=debian:bookworm-slim

FROM ${BUILD_IMAGE} AS build
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates make perl
WORKDIR /source
COPY Cargo.toml Cargo.lock build.rs ./
COPY migrations migrations
COPY src src
# Cargo reads no manifest whose benchmarks are missing.
COPY benches benches
RUN cargo build --release --locked --bin dicewise && cp target/release/dicewise /dicewise

# The binary holds its own fonts, OpenSSL and SQLite, and trusts the system's root certificates.
FROM ${RUN_IMAGE}
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/ca-certificates.crt
RUN install -d -o 10001 -g 10001 /data
COPY --from=build /dicewise /usr/local/bin/dicewise
USER 10001:10001
WORKDIR /data
VOLUME /data
ENV DATABASE_URL=sqlite:///data/dicewise.db HEALTH_ADDRESS=127.0.0.1:8080
HEALTHCHECK --interval=30s --timeout=10s --start-period=2m CMD ["dicewise", "health"]
ENTRYPOINT ["dicewise"]
