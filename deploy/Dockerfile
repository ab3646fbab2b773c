# From the repository's root: docker build -f deploy/Dockerfile -t emptyseat .
ARG PYTHON=python:3.13-slim-trixie

FROM ${PYTHON} AS build
RUN apt-get update && apt-get install --yes --no-install-recommends gcc libc6-dev tini
RUN pip install --no-cache-dir uv==0.13.15
ENV UV_PROJECT_ENVIRONMENT=/opt/emptyseat UV_COMPILE_BYTECODE=1 UV_PYTHON_DOWNLOADS=never
WORKDIR /source
# The dependencies come first, so that a change to our code reuses their layer.
COPY pyproject.toml uv.lock ./
RUN uv sync --locked --no-dev --no-install-project
COPY setup.py MANIFEST.in README.md LICENSE ./
COPY services services
# The lock file pins Cython and setuptools too.
RUN uv export --locked --only-dev --no-hashes --quiet --output-file locked.txt
RUN uv build --wheel --build-constraints locked.txt --out-dir dist
RUN uv pip install --python "$UV_PROJECT_ENVIRONMENT" --no-deps dist/*.whl
# The base image's own Debian has too old a nats-server, so fetch one as `demo` would.
RUN cp "$(/opt/emptyseat/bin/python -c 'from emptyseat.tools.stack.nats_binary import nats_server; print(nats_server())')" /usr/sbin/nats-server

FROM ${PYTHON}
COPY --from=build /opt/emptyseat /opt/emptyseat
# Only for `demo` and `load`, which start a whole stack. The image's user couldn't fetch one.
COPY --from=build /usr/sbin/nats-server /usr/sbin/nats-server
COPY --from=build /usr/bin/tini-static /usr/bin/tini-static
ENV PATH=/opt/emptyseat/bin:$PATH EMPTYSEAT_HOST=0.0.0.0
# A number, because Kubernetes can't tell whether a name is root.
USER 10001:10001
# As PID 1, Python would lose a SIGTERM that came before it had set a handler.
ENTRYPOINT ["tini-static", "--", "emptyseat"]
CMD ["--help"]
