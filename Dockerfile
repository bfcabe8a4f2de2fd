FROM python:3.11-slim AS build
WORKDIR /source
COPY requirements.txt .
RUN python -m venv /opt/wordgame && /opt/wordgame/bin/pip install --no-cache-dir -r requirements.txt
COPY . .
RUN /opt/wordgame/bin/pip install --no-cache-dir --no-deps .

FROM python:3.11-slim
RUN useradd --uid 10001 --create-home --home-dir /data wordgame
# A volume takes its owner from the folder that it is mounted on.
RUN install --directory --owner wordgame /data/static
COPY --from=build /opt/wordgame /opt/wordgame
ENV PATH=/opt/wordgame/bin:$PATH PYTHONUNBUFFERED=1 WORDGAME_DATA_DIR=/data
USER wordgame
WORKDIR /data
EXPOSE 8000
CMD ["wordgame", "serve", "--host", "0.0.0.0"]
