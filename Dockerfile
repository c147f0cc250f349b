ARG BUILD_IMAGE=rust:1.95-slim-bookworm
ARG RUN_IMAGE=debian:bookworm-slim

FROM ${BUILD_IMAGE} AS build
WORKDIR /source
COPY Cargo.toml Cargo.lock build.rs ./
COPY migrations migrations
COPY src src
RUN cargo build --release --locked --bin dicewise

# The binary holds its own fonts, root certificates and SQLite.
FROM ${RUN_IMAGE}
RUN install -d -o 10001 -g 10001 /data
COPY --from=build /source/target/release/dicewise /usr/local/bin/dicewise
USER 10001:10001
WORKDIR /data
VOLUME /data
ENV DATABASE_URL=sqlite:///data/dicewise.db
ENTRYPOINT ["dicewise"]
