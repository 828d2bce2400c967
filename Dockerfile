FROM python:3.12-slim

# "[neural]" adds PyTorch and the masked-model systems.
ARG EXTRAS=""

WORKDIR /src
COPY requirements.txt .
RUN pip install --no-cache-dir -r requirements.txt
COPY . .
RUN pip install --no-cache-dir ".${EXTRAS}" \
    && useradd --create-home --uid 1000 lexeval \
    && install -d -o lexeval -g lexeval /data /resources

USER lexeval
WORKDIR /data
ENV LEXEVAL_HOME=/data LEXEVAL_RESOURCES=/resources HF_HOME=/resources/models PYTHONUNBUFFERED=1
EXPOSE 8000
CMD ["lexeval", "serve", "--host", "0.0.0.0"]
