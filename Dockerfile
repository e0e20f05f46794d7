# The full image has the C compiler that the engine is built with. The slim one only runs it.
FROM python:3.11-bookworm AS build
RUN pip install --no-cache-dir uv
WORKDIR /source
COPY . .
RUN UV_PROJECT_ENVIRONMENT=/opt/spacemaze UV_PYTHON_DOWNLOADS=never \
    uv sync --frozen --no-default-groups --no-editable --extra postgresql --extra push

FROM python:3.11-slim-bookworm
COPY --from=build /opt/spacemaze /opt/spacemaze
RUN useradd --uid 1000 spacemaze && install --directory --owner spacemaze /data
USER spacemaze
ENV PATH=/opt/spacemaze/bin:$PATH SPACEMAZE_DATA=/data SPACEMAZE_HOST=0.0.0.0 SPACEMAZE_PORT=8411
VOLUME /data
EXPOSE 8411
HEALTHCHECK CMD python -c "import urllib.request as u; u.urlopen('http://127.0.0.1:$SPACEMAZE_PORT/healthz')"
ENTRYPOINT ["spacemaze"]
CMD ["serve"]
