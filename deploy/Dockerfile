# From the top of the checkout: docker build -f deploy/Dockerfile -t secretcode .
FROM python:3.12-slim AS build
COPY . /source
RUN python -m venv /opt/secretcode && /opt/secretcode/bin/pip install --no-cache-dir /source

FROM python:3.12-slim
RUN useradd --system --uid 10001 secretcode && install -d -o secretcode -m 700 /data
COPY --from=build /opt/secretcode /opt/secretcode
ENV PATH=/opt/secretcode/bin:$PATH SECRETCODE_DATA=/data
USER secretcode
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=60s CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz', timeout=5)"]
ENTRYPOINT ["secretcode"]
CMD ["serve", "--host", "0.0.0.0"]
