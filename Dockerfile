# The scheduler and workers of docker-compose.yml. Their Python version must be the client's.
ARG PYTHON=3.11
FROM python:${PYTHON}-slim
COPY . /src
RUN pip install --no-cache-dir --constraint /src/constraints.txt "/src[dask]" && useradd --create-home lexdb
USER lexdb
WORKDIR /home/lexdb
