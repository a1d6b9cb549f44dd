# Builds examples/make in the board's own system, on a PC or on an ARM machine. From examples/:
#   docker buildx build --platform linux/arm64 -f docker/Dockerfile .
ARG BASE=nvcr.io/nvidia/l4t-jetpack:r36.4.0

# The first added line. scripts/package makes this image, and docs/installing.md says how to load it.
FROM --platform=$BUILDPLATFORM nvcc-cross AS tool

FROM $BASE
ARG TARGET=jetson-orin@jp6.1
COPY . /src
WORKDIR /src/make

# This step was `RUN make`.
RUN --mount=type=bind,from=tool,target=/opt/nvcc-cross --mount=type=cache,target=/var/cache/nvcc-cross \
    /opt/nvcc-cross/bin/nvcc-cross --cross-target=$TARGET --cross-fetch --cross-enter \
    make
