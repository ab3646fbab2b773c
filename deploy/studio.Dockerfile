# Our image, with a studio's own games, bots and weights. docs/deploy.md says how to build it.
# The context is the studio's folder: a Python package, a folder `weights`, or both.
ARG BASE=emptyseat:dev

FROM ${BASE} AS build
USER 0
WORKDIR /studio
COPY . .
RUN if [ -e pyproject.toml ]; then pip --python /opt/emptyseat/bin/python install --no-cache-dir .; fi
RUN mkdir /opt/emptyseat/weights
RUN if [ -d weights ]; then install -m 644 weights/*.weights /opt/emptyseat/weights; fi

# A second stage, so that nothing else of that folder reaches the image.
FROM ${BASE}
COPY --from=build /opt/emptyseat /opt/emptyseat
ENV EMPTYSEAT_WEIGHTS=/opt/emptyseat/weights
